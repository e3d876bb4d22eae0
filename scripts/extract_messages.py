"""Write the templates of all that is said to a student to a .pot file, for a translator.

    python -m scripts.extract_messages [FILE]

Babel walks the package and writes the catalogue. Its own reader of Python misses calls inside
f-strings, and loses a plural that has another call among its values, so the reader here uses `ast`.
"""

import argparse
import ast
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import kkgames

PACKAGE = Path(kkgames.__file__).parent
# Which arguments are templates, counted from 1 as gettext does. "c" marks a context.
KEYWORDS = {"say": (1,), "say_count": (1, 2), "say_in": ((1, "c"), 2), "Message": (1,)}


def called(call):
    """The name of what is called, if it is written `say(...)` or `words.say(...)`."""
    match call.func:
        case ast.Name(name) | ast.Attribute(ast.Name("words") | ast.Attribute(_, "words"), name):
            return name
    return None


def calls_in(tree):
    """The calls that take a template."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return sorted((call for call in calls if called(call) in KEYWORDS), key=lambda c: c.lineno)


def literals_of(call):
    """Each argument's text, or None where it is not a literal string."""
    return tuple(
        node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
        for node in call.args
    )


def read_python(file, keywords, comment_tags, options):
    """An extraction method, in Babel's terms."""
    for call in calls_in(ast.parse(file.read())):
        yield call.lineno, called(call), literals_of(call), []


def extracted(folder=PACKAGE):
    catalogue = Catalog(project="kkgames", version=kkgames.__version__)
    readers = [("**.py", read_python), ("**.jinja", "jinja2"), ("**/site/web/*.js", "javascript")]
    found = extract_from_dir(folder, readers, {"**.jinja": {"silent": "false"}}, KEYWORDS)
    for file, line, message, _, context in found:
        catalogue.add(message, locations=[(file, line)], context=context)
    return catalogue


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, default=Path("kkgames.pot"))
    path, catalogue = parser.parse_args(arguments).file, extracted()
    with path.open("wb") as file:
        write_po(file, catalogue, width=100)
    print(f"Wrote {len(catalogue):,} messages to {path}")


if __name__ == "__main__":
    main()
