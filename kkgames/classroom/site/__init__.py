"""The course as a static website, on JupyterLite. `web/` holds what runs in the browser."""
