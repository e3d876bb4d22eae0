"""A tournament as a file, from which any of its games can be reviewed on another day."""

import json
import os
import re
from dataclasses import asdict
from typing import Any

from kkgames.boards.loading import as_path
from kkgames.boards.maze import Maze
from kkgames.games.endings import Ending, EndingKind
from kkgames.games.forfeits import Fault, FaultKind
from kkgames.games.rules import Side
from kkgames.games.tournament.results import Outcome, Standing, Tournament, outcome_from
from kkgames.support.files import text_of

FILE_NAME = "tournament.json"
_FORMAT = 2


def as_json(results: Tournament) -> str:
    return json.dumps(
        {
            "format": _FORMAT,
            "seed": results.seed,
            "interrupted": results.interrupted,
            "mazes": {name: str(maze) for name, maze in results._mazes.items()},
            "standings": [row._asdict() for row in results.standings],
            "games": [
                {**outcome._asdict(), "ending": asdict(outcome._ending)}
                for outcome in results.outcomes
            ],
        },
        indent=1,
    )


def load_tournament(path: str | os.PathLike[str]) -> Tournament:
    """The results that `kkgames tournament` wrote: give its folder, or the tournament.json there.

    They are like those of `tournament`, so `kk.review(results.game(theseus, minotaur))` opens a
    game. No student's code is run.
    """
    file = as_path(path)
    if file.is_dir():
        file /= FILE_NAME
    text = text_of(file.read_bytes())
    try:
        saved = json.loads(text)
        if saved["format"] not in (1, _FORMAT):
            raise ValueError("another version of kkgames wrote it")
        mazes = {name: Maze.parse(drawing) for name, drawing in saved["mazes"].items()}
        outcomes = [_outcome(game, saved["format"]) for game in saved["games"]]
        results = Tournament([], mazes, outcomes, saved["seed"], interrupted=saved["interrupted"])
        results.standings = tuple(Standing(**row) for row in saved["standings"])
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{file} is not as `kkgames tournament` writes it: {error}") from None
    return results


def _outcome(game: dict[str, Any], file_format: int) -> Outcome:
    ending = _ending_in_format_1(game) if file_format == 1 else Ending.from_dict(game["ending"])
    return outcome_from(ending, game["maze"], game["theseus"], game["minotaur"], game["moves"])


def _ending_in_format_1(game: dict[str, Any]) -> Ending:
    """That format kept only an English sentence, of which these are all the forms."""
    winner, reason = game["winner"] and Side(game["winner"]), game["reason"]
    if game["forfeit"]:
        _, deed = reason.split(" forfeited: ", 1)
        return Ending(EndingKind.FORFEIT, winner, fault=Fault(FaultKind.RECORDED, deed))
    if winner is Side.THESEUS:
        row, col = map(int, re.findall(r"\d+", reason))
        return Ending(EndingKind.CAUGHT, winner, cell=(row, col))
    if winner is Side.MINOTAUR:
        return Ending(EndingKind.ESCAPED, winner)
    if "cycle" in reason:
        return Ending(EndingKind.CYCLE)
    return Ending(EndingKind.MOVE_LIMIT, moves=len(game["moves"]))
