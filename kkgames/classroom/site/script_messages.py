"""The catalogue for the site's scripts, which run in a page that has no Python to ask."""

import json
from io import BytesIO
from pathlib import Path

from babel.messages.extract import extract

from kkgames.words import translation


def write_catalogue(scripts: Path) -> None:
    """Write `catalogue.js` in that folder, with each template of a script that is translated."""
    catalogue = {
        template: translation(template)
        for script in sorted(scripts.glob("*.js"))
        for _, template, _, _ in extract("javascript", BytesIO(script.read_bytes()), {"say": (1,)})
        if isinstance(template, str) and translation(template) != template
    }
    text = f"export const CATALOGUE = {json.dumps(catalogue)};\n"
    (scripts / "catalogue.js").write_text(text, encoding="utf-8")
