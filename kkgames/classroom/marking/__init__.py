"""Marking a class: from the zip that a course platform gives to the files that it takes back."""
