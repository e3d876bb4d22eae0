"""Showing a built site on this machine alone, as any plain web server would."""

import errno
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class _Files(SimpleHTTPRequestHandler):
    # Windows' registry may call a script plain text, and a browser then refuses to run it.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # JupyterLab asks for dozens of files at once.

    def handle_error(self, *_: Any) -> None:
        """A page that is left breaks off its downloads, which is no fault."""


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return _Server(("127.0.0.1", port), partial(_Files, directory=str(folder)))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        # No other port is tried, since a browser keeps work under the address with its port.
        raise ValueError(f"port {port} is in use: stop what uses it, or give --port") from None
