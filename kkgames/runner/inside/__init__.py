"""What runs inside a worker's process, before and round its resident."""
