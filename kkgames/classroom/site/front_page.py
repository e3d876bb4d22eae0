"""The site's first page: plain HTML that shows at once, with a card for each notebook."""

import json
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from kkgames.boards.generators.random_levels import generate_level
from kkgames.boards.loading import load_maze
from kkgames.classroom.site.cards import Cover, card_for
from kkgames.classroom.site.contents import Contents, shipped_solution
from kkgames.classroom.site.jupyterlite import version_of
from kkgames.drawing import stills

_PAGE = Path(__file__).parent / "web/front.html"
_CARD = """<li class="card" data-path="{path}" data-version="{version}">
  <img src="{picture}" alt="" width="320" height="220">
  <h3><a href="{link}">{number}{title}</a></h3>
  <p class="question">{question}</p>
  <p class="extras">{solution}</p>
</li>"""
_ADDED = """<section aria-labelledby="added">
<h2 id="added">From your lecturer</h2>
<ul class="cards">{cards}</ul>
<ul class="files">{files}</ul>
</section>"""


def write_front_page(site: Path, title: str, contents: Contents, python: dict[str, int]) -> None:
    """`python` has the sizes of the files that the page fetches ahead of the first lesson."""
    (site / "pictures").mkdir()
    own = [path for path in contents.added if path.endswith(".ipynb")]
    others = [
        f'<li><a href="{_link(p)}">{escape(p)}</a></li>' for p in contents.added if p not in own
    ]
    added = _ADDED.format(cards=_cards(site, own, contents), files="".join(others))
    boards = generate_level(7, 7, seed=3), load_maze("zakros")
    knight, maze = (stills.of_board(board)["image/svg+xml"] for board in boards)
    page = Template(_PAGE.read_text(encoding="utf-8")).substitute(
        build=version_of(repr((title, python, contents.files)).encode()),
        title=escape(title),
        count=len(contents.lessons),
        first=_link(contents.lessons[0]),
        knight=_saved(site, Cover(".svg", knight.encode())),
        maze=_saved(site, Cover(".svg", maze.encode())),
        lessons=_cards(site, contents.lessons, contents),
        added=added if contents.added else "",
        python=escape(json.dumps(python)),
    )
    (site / "index.html").write_text(page, encoding="utf-8")


def _cards(site: Path, paths: list[str], contents: Contents) -> str:
    cards = []
    for path in paths:
        notebook = json.loads(contents.files[path])
        pictured = shipped_solution(path) if path in contents.lessons else notebook
        card, solution = card_for(path, notebook, pictured), f"solutions/{path}"
        solution_link = f'<a href="{_link(solution)}">Solution</a>'
        cards.append(
            _CARD.format(
                path=escape(path),
                version=version_of(contents.files[path]),
                picture=_saved(site, card.cover),
                link=_link(path),
                number=f'<span class="number">{card.number}</span> ' if card.number else "",
                title=escape(card.title),
                question=escape(card.question),
                solution=solution_link if solution in contents.files else "",
            )
        )
    return "\n".join(cards)


def _link(path: str) -> str:
    return f"lab/index.html?path={quote(path)}"


def _saved(site: Path, cover: Cover) -> str:
    name = f"pictures/{version_of(cover.data)}{cover.suffix}"
    (site / name).write_bytes(cover.data)
    return name
