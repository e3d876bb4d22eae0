"""`kkgames worksheet`: questions to work by hand, and their keys."""

import argparse
import re
import secrets
from pathlib import Path

_OTHER_NAMES = {"a*": "astar", "ucs": "dijkstra"}


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "worksheet",
        help="write questions to work by hand, and their keys",
        description="Write equally hard variants of a question, and a key, as PDF and as LaTeX.",
    )
    parser.add_argument("kind", type=_kind, choices=("bfs", "dijkstra", "astar", "alphabeta"))
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    parser.add_argument("--variants", type=int, default=4, metavar="N", help="default: %(default)s")
    parser.add_argument("--seed", help="any text: it fixes the variants; default: a new one")
    parser.add_argument("--force", action="store_true", help="replace the files that DIR has")
    parser.set_defaults(run=run)


def _kind(text: str) -> str:
    name = re.sub("[-_ ]", "", text.lower())
    return _OTHER_NAMES.get(name, name)


def run(args: argparse.Namespace) -> int:
    from kkgames.classroom.worksheets.writing import write_worksheets
    from kkgames.words.english import counted

    seed = secrets.token_hex(4) if args.seed is None else args.seed
    write_worksheets(args.kind, args.output, args.variants, seed, args.force)
    print(f"Wrote {counted(args.variants, 'variant')} to {args.output}, with --seed {seed}")
    print("To print: questions.pdf and key.pdf. To edit: questions-latex.tex and key-latex.tex.")
    return 0
