"""The results as slides for a projector: one HTML file that needs nothing else."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from kkgames.classroom.competition.competition import Competition
from kkgames.classroom.competition.highlights import highlights
from kkgames.classroom.competition.stage import Stage
from kkgames.drawing.boards import any_board
from kkgames.drawing.games.maze_game import PIECES, figure_place
from kkgames.drawing.marks import Picture
from kkgames.drawing.painters.svg import to_svg
from kkgames.games.maze import MazeGame
from kkgames.games.rules import Side
from kkgames.games.tournament.results import Outcome, Standing, Tournament, standings_of
from kkgames.support import tables
from kkgames.words import listed
from kkgames.words.english import capitalised, counted

_ROWS_IN_A_COLUMN = 12
_ROWS_ON_A_SLIDE = 3 * _ROWS_IN_A_COLUMN


def page_of(competition: Competition, results: Tournament) -> str:
    slides = [_podium(competition, results)]
    if competition.final:
        slides.append(_final(competition, competition.final, results))
    subtitle = "From the final" if competition.final else "From the heats"
    slides += [_replay(game, results, subtitle) for game in highlights(competition, results)]
    slides += _whole_class(results.standings)
    own = files(__package__)
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>The class tournament</title><style>{(own / 'page.css').read_text('utf-8')}</style>"
        f"</head><body><main>{''.join(slides)}{_forfeits(results.standings)}</main>"
        f"<script>{(own / 'page.js').read_text('utf-8')}</script></body></html>"
    )


def _slide(kind: str, title: str, subtitle: str, body: str, foot: str = "") -> str:
    """`body` is HTML, and the rest is text."""
    tag = "h1" if kind == "podium" else "h2"
    return (
        f'<section class="{kind}"><header><{tag}>{escape(title)}</{tag}><p>{escape(subtitle)}</p>'
        f'</header><div class="body">{body}</div><footer>{escape(foot)}</footer></section>'
    )


def _name(name: str) -> str:
    """<bdi> keeps a name in Arabic or Hebrew from reordering the numbers beside it."""
    return f'<bdi class="name" title="{escape(name)}">{escape(name)}</bdi>'


def _initials(name: str) -> str:
    """The first letters of the first and last words, or the end of an id."""
    words = [word for word in name.split() if word[0].isalpha()]
    short = words[0][0] + words[-1][0] if len(words) > 1 else name[:3]
    if len(words) < 2 and name[-1:].isdigit():
        short = name[-3:]
    return f'<abbr title="{escape(name)}">{escape(short)}</abbr>'


def _score(points: float) -> str:
    """
    >>> _score(3.0), _score(3.5), _score(0.5), _score(0.0)
    ('3', '3½', '½', '0')
    """
    if points == int(points):
        return str(int(points))
    return f"{int(points) or ''}½"


def _token(side: Side) -> str:
    return to_svg(Picture((0, 0, 1, 1), [PIECES[side]((0.5, 0.5), None, 0.94)]), width=48)


def _podium(competition: Competition, results: Tournament) -> str:
    steps = []
    for rank in (1, 2, 3):
        level = [row for row in results.standings if row.rank == rank and row.points]
        if not level:
            continue
        names = [_name(row.player) for row in level]
        if len(level) > 4:
            names[3:] = [f'<span class="name">and {len(level) - 3} more</span>']
        crowd = f"names-{len(names)}"
        unit = "point" if level[0].points <= 1 else "points"
        steps.append(
            f'<div class="step rank-{rank} {crowd}"><div class="who">{"".join(names)}</div>'
            f'<div class="block"><b>{rank}</b><span>{_score(level[0].points)} {unit}</span>'
            "</div></div>"
        )
    body = "".join(steps) or "<p>Nobody scored.</p>"
    sizes = counted(len(results.standings), "entrant"), counted(len(results.outcomes), "game")
    return _slide(
        "podium",
        "Theseus and the Minotaur",
        f"The class tournament: {sizes[0]}, {sizes[1]}",
        f"{_token(Side.THESEUS)}{body}{_token(Side.MINOTAUR)}",
        results.interrupted or f"Seed {results.seed}. PageDown shows the next slide.",
    )


def _final(competition: Competition, final: Stage, results: Tournament) -> str:
    """A cross table: what each finalist scored against each other."""
    rows = [row for row in results.standings if row.player in final.names]
    heats = {r.player: r.points for r in standings_of(final.names, competition.heats.outcomes)}
    games = final.outcomes
    heads = "".join(f'<th scope="col">{_initials(row.player)}</th>' for row in rows)
    lines = [
        f'<tr><td></td><td></td>{heads}<th scope="col">heats</th><th scope="col">total</th></tr>'
    ]
    for row in rows:
        cells = "".join(_meeting(row.player, other.player, games) for other in rows)
        lines.append(
            f'<tr><td class="rank rank-{row.rank}"><b>{row.rank}</b></td>'
            f'<th scope="row">{_name(row.player)}</th>{cells}<td>{_score(heats[row.player])}</td>'
            f'<td class="total">{_score(row.points)}</td></tr>'
        )
    notes = [
        "Each row has its points against each opponent: 1 for a win and ½ for a draw.",
        *competition.notes,
    ]
    if len({row.rank for row in rows}) > len({row.points for row in rows}):
        notes.append("Play-offs on fresh mazes separated equal totals.")
    return _slide(
        "final",
        "The final",
        f"Every pair on both sides of {listed([capitalised(name) for name in final.mazes])}",
        f"<table>{''.join(lines)}</table>",
        " ".join(notes),
    )


def _meeting(player: str, opponent: str, games: Sequence[Outcome]) -> str:
    met = [game for game in games if {game.theseus, game.minotaur} == {player, opponent}]
    if not met:
        return '<td class="meeting"></td>'
    points = standings_of([player], met)[0].points
    result = "level"
    if 2 * points != len(met):
        result = "won" if 2 * points > len(met) else "lost"
    return f'<td class="meeting {result}">{_score(points)}</td>'


def _replay(outcome: Outcome, results: Tournament, subtitle: str) -> str:
    """A board with two tokens, which the page's script moves through the `places` of each move."""
    maze = results.game(outcome.theseus, outcome.minotaur, outcome.maze).maze
    picture = any_board.picture_of(maze, figures=False)
    left, top, width, height = picture.box
    game, places = MazeGame(maze), []
    for move in ["", *outcome.moves]:
        if move:
            game.move(move)
        points = [figure_place(game, side) for side in Side]
        places.append(
            [(round((x - left) / width, 4), round((y - top) / height, 4)) for x, y in points]
        )
    size = 76 * max(1.0, max(maze.shape) / 16) ** 0.75 / width
    tokens = "".join(
        f'<div class="token" style="width:{size:.2f}%">{_token(s)}</div>' for s in Side
    )
    names = {Side.THESEUS: outcome.theseus, Side.MINOTAUR: outcome.minotaur}
    players = "".join(
        f'<div class="player">{_token(side)}<div><small>{capitalised(side.label)}</small>'
        f"{_name(names[side])}</div></div>"
        for side in Side
    )
    winner = f"<b>{_name(names[outcome.winner])} wins.</b> " if outcome.winner else ""
    body = (
        f'<div class="board" style="--shape:{width / height:.4f}" '
        f'data-places="{json.dumps(places, separators=(",", ":"))}">'
        f"{to_svg(picture, width=600, title=f'The maze {outcome.maze}')}{tokens}</div>"
        f'<div class="side">{players}<div class="controls"><button type="button">Play</button>'
        f'<input type="range" aria-label="Move" min="0" max="{len(outcome.moves)}" value="0">'
        f'<output></output></div><p class="ending">{winner}{escape(capitalised(outcome.reason))}.'
        "</p></div>"
    )
    foot = "Left and Right step through the game."
    return _slide("replay", f"A game in {capitalised(outcome.maze)}", subtitle, body, foot)


def _whole_class(standings: Sequence[Standing]) -> Iterator[str]:
    for first in range(0, len(standings), _ROWS_ON_A_SLIDE):
        rows = standings[first : first + _ROWS_ON_A_SLIDE]
        lines = "".join(
            f'<li><span class="rank rank-{row.rank}"><b>{row.rank}</b></span>{_name(row.player)}'
            f'<span class="total">{_score(row.points)}{"*" if row.forfeited else ""}</span></li>'
            for row in rows
        )
        span = f"{first + 1} to {first + len(rows)} of {len(standings)}"
        foot = "Points from the heats, and for finalists from the final too."
        if any(row.forfeited for row in rows):
            foot += " * Forfeited a game."
        yield _slide("standings", "The whole class", span, f"<ol>{lines}</ol>", foot)


def _forfeits(standings: Sequence[Standing]) -> str:
    """Folded away: a student's mistakes are not for the whole room."""
    rows = [(row.player, row.forfeited, row.first_forfeit) for row in standings if row.forfeited]
    if not rows:
        return ""
    table = tables.as_html(("player", "games", "the first"), rows)
    return f"<details><summary>Forfeits, and their reasons</summary>{table}</details>"
