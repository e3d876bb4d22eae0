"""What the checker finds out by looking into a student's function: at its frames and its globals.

Only the process that holds the function can look, so in marking this package runs in the student's
worker. It therefore holds no answers, and imports nothing of the rest of the checker.
"""
