"""A whole search as a file that plays it: a GIF or a web page."""
