"""The one record of an assignment, which only grows, and what follows from it."""
