"""What runs inside every worker's process: its loop, and the reading of a notebook."""
