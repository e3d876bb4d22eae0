"""Filling in the Jinja templates of the classroom's web pages."""

from functools import cache
from pathlib import Path

import jinja2

from kkgames import words
from kkgames.support.private_files import PRIVATE_MARK


def render(template: Path, /, **values: object) -> str:
    """Values are escaped, unless they are marked `|safe`. A template may `say` and `say_count`."""
    return _environment(template.parent).get_template(template.name).render(values)


@cache
def _environment(folder: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(say=words.say, say_count=words.say_count, PRIVATE_MARK=PRIVATE_MARK)
    return environment
