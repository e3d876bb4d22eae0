"""One module for each way of not ending that a count of lines would miss."""
