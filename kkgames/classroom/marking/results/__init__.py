"""What marking writes: the marks, the file to upload, the feedback and the report."""
