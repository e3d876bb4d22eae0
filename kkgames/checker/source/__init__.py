"""What the checker learns from the text of a student's code."""
