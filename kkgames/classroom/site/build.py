"""Building the site, from the lessons to the finished folder."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from kkgames.classroom.site import output_folder
from kkgames.classroom.site.contents import gather
from kkgames.classroom.site.front_page import write_front_page
from kkgames.classroom.site.jupyterlite import build_lab
from kkgames.classroom.site.packages import write_python
from kkgames.classroom.site.pyodide_source import PyodideSource
from kkgames.classroom.site.script_messages import write_catalogue

_WEB = Path(__file__).parent / "web"


def build_site(
    folder: Path, *, title: str, added: Sequence[Path], solutions: bool, pyodide: str | None
) -> None:
    """A failure leaves an earlier site in `folder` as it was."""
    output_folder.check_usable(folder)
    for place in added:
        if folder.resolve().is_relative_to(place.resolve()):
            raise ValueError(f"the site would hold itself: build it outside {place}")
    contents = gather(added, solutions=solutions)

    with tempfile.TemporaryDirectory(prefix="kkgames-site-") as name:
        scratch = Path(name).resolve()
        site = scratch / "site"
        source = PyodideSource(pyodide, scratch / "unpacked")
        print("Gathering Python and its packages", flush=True)
        python = write_python(source, scratch / "python", contents.imported_modules())
        print("Building JupyterLite", flush=True)
        build_lab(site, scratch / "lite", contents.files, python.extensions, title)
        (scratch / "python").rename(site / "python")
        shutil.copytree(_WEB, site / "course")
        write_catalogue(site / "course")
        # Some web spaces would run a .py file, or refuse to send it.
        shutil.copyfile(_WEB.parent / "load_on_import.py", site / "course/load_on_import.txt")
        write_front_page(site, title, contents, python.first_files)
        (site / ".nojekyll").touch()  # GitHub Pages would leave out names that begin with _.
        output_folder.replace_site(site, folder)
