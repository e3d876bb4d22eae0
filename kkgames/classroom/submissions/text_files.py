"""A table's bytes as text, in a way that gives the same bytes back."""

import codecs
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from kkgames.support.files import encoding_of

# What Excel saves in, country by country. No library tells them apart by a few names.
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "mac-roman", "cp850")
_BYTE_ORDER_MARK = "\ufeff"
_WORD = re.compile(r'[^\s,;"|-]{3,}')


@dataclass(frozen=True)
class TextFile:
    text: str
    encoding: str
    byte_order_mark: str = ""

    def encoded(self, text: str) -> bytes:
        """Another text, saved as this one was."""
        return (self.byte_order_mark + text).encode(self.encoding, "replace")


def decoded(path: Path, data: bytes, encoding: str | None, names: Collection[str]) -> TextFile:
    """An 8-bit file is Western, unless another code page spells more of the `names`."""
    try:
        codec = codecs.lookup(encoding or encoding_of(data)).name.removesuffix("-sig")
        if codec in ("utf-16", "utf-32"):  # These would choose the order of bytes anew.
            codec += "-be" if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
        if not encoding and not codec.startswith("utf"):
            codec = max((codec, *_CODE_PAGES), key=lambda one: _spelt(data, one, names))
        text = data.decode(codec)
    except LookupError:
        raise ValueError(f"{encoding!r} is no encoding; cp1250 and utf-8 are two") from None
    except UnicodeError:
        raise ValueError(f"{path} is not written in {encoding}") from None
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    return TextFile(text.removeprefix(mark), codec, mark)


def _spelt(data: bytes, encoding: str, names: Collection[str]) -> tuple[int, int]:
    """How many words with accents are among the names: as they are, and without the accents."""
    try:
        text = data.decode(encoding).casefold()
    except UnicodeError:
        return -1, -1
    words = {word for word in _WORD.findall(text) if not word.isascii()}
    known = " ".join(names).casefold()
    return sum(word in known for word in words), sum(_bare(word) in known for word in words)


def _bare(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
