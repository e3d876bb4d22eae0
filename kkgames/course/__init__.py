"""The course: its lessons, their exercises, and the homework."""
