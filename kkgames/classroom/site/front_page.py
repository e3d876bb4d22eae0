"""The site's first page: plain HTML that shows at once, with a card for each notebook."""

import json
from pathlib import Path
from urllib.parse import quote

from kkgames.boards.generators.random_levels import generate_level
from kkgames.boards.loading import load_maze
from kkgames.classroom.html_pages import render
from kkgames.classroom.site.contents import Contents, shipped_solution
from kkgames.classroom.site.jupyterlite import version_of
from kkgames.classroom.site.notebook_summary import Cover, summarise
from kkgames.drawing import stills

_PAGE = Path(__file__).with_name("front_page.html.jinja")


def write_front_page(site: Path, title: str, contents: Contents, python: dict[str, int]) -> None:
    """`python` has the sizes of the files that the page fetches ahead of the first lesson."""
    (site / "pictures").mkdir()
    notebooks = [path for path in contents.added if path.endswith(".ipynb")]
    boards = generate_level(7, 7, seed=3), load_maze("zakros")
    knight, maze = (stills.of_board(board)["image/svg+xml"] for board in boards)
    page = render(
        _PAGE,
        build=version_of(repr((title, python, contents.files)).encode()),
        title=title,
        knight=_saved(site, Cover(".svg", knight.encode())),
        maze=_saved(site, Cover(".svg", maze.encode())),
        lessons=[_card(site, path, contents) for path in contents.lessons],
        notebooks=[_card(site, path, contents) for path in notebooks],
        files=[path for path in contents.added if path not in notebooks],
        python=json.dumps(python),
        link=_link,
    )
    (site / "index.html").write_text(page, encoding="utf-8")


def _card(site: Path, path: str, contents: Contents) -> dict[str, str]:
    notebook = json.loads(contents.files[path])
    pictured = shipped_solution(path) if path in contents.lessons else notebook
    summary, solution = summarise(path, notebook, pictured), f"solutions/{path}"
    return {
        "path": path,
        "version": version_of(contents.files[path]),
        "picture": _saved(site, summary.cover),
        "number": summary.number,
        "title": summary.title,
        "question": summary.question,
        "solution": solution if solution in contents.files else "",
    }


def _link(path: str) -> str:
    return f"lab/index.html?path={quote(path)}"


def _saved(site: Path, cover: Cover) -> str:
    name = f"pictures/{version_of(cover.data)}{cover.suffix}"
    (site / name).write_bytes(cover.data)
    return name
