"""A worker's whole life: it reads one line of JSON at a time, and does what the line says.

The owner sends ["start", host], ["file", name, base64], ["call", method, arguments] and
["answer", value]. The worker sends ["return", value], ["ask", value] and ["crash", text].
"""

import os
import sys
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module, invalidate_caches
from json import JSONDecoder, JSONEncoder
from pathlib import Path
from traceback import format_exc
from typing import Any, NoReturn

_encode, _decode = JSONEncoder(separators=(",", ":")).encode, JSONDecoder().decode


class Server:
    """`receive` gives the next line, which is empty once the owner has gone."""

    def __init__(self, receive: Callable[[], str], send: Callable[[str], object]) -> None:
        self._receive, self._send = receive, send
        self._scratch = Path.cwd()
        sys.path.append(str(self._scratch))  # last: a student's random.py hides no library
        self._streams = sys.stdout, sys.stderr
        self._host: object = None

    def ask_owner(self, question: Any) -> Any:
        self._say("ask", question)
        return self.serve()

    def serve(self) -> Any:
        """Do as the owner says, until it answers a question."""
        while line := self._receive():
            kind, *details = _decode(line)
            if kind == "answer":
                return details[0]
            try:
                self._say("return", self._obey(kind, details))
            except BaseException:
                self._say("crash", format_exc()[-2000:])
                break
        _end()

    def _obey(self, kind: str, details: list[Any]) -> Any:
        if kind == "call":
            method, arguments = details
            return getattr(self._host, method)(*arguments)
        if kind == "start":
            module, _, name = details[0].partition(":")
            self._host = getattr(import_module(module), name)(self.ask_owner)
        else:
            file = self._scratch / details[0]
            with suppress(OSError):  # A zip may hold a file and a folder of one name.
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(b64decode(details[1]))
            invalidate_caches()
        return None

    def _say(self, kind: str, value: Any) -> None:
        for stream in self._streams:
            with suppress(ValueError, OSError):  # A student may have closed it.
                stream.flush()
        self._send(_encode([kind, value]) + "\n")


def _end() -> NoReturn:
    os._exit(0)  # without waiting for any thread that was started here


def serve_on_pipes() -> None:
    """In CPython. Messages move to descriptors of their own, where no `print` can get between."""
    reader, writer = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(line: str) -> None:
        writer.write(line.encode())
        writer.flush()

    Server(lambda: reader.readline().decode(), send).serve()
