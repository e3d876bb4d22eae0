"""Numbered variants of a question to work by hand, with their keys, as PDF and as LaTeX."""
