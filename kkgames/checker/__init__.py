"""Trying a student's function on an exercise, and reporting what went wrong."""
