"""Having nbgrader grade one notebook, in a worker process and within limits."""
