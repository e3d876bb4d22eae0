"""`kkgames course`: set up a folder for marking, or add an assignment to one."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from kkgames.words import listed

_STEPS = """
Adapt the notebook if you wish. Then, in the folder {folder}:

  nbgrader generate_assignment {name}

Hand out release/{name}/{name}.ipynb. When you have the platform's zip of submissions:

  kkgames mark . SUBMISSIONS.zip{option}"""


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "course",
        help="set up a folder for marking homework",
        description="Set up an nbgrader course folder, with a new variant of the homework and "
        "new hidden seeds. No existing file is replaced.",
    )
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--add",
        metavar="NAME",
        help="add an assignment: a shipped one (homework, heuristic, player or states), or under "
        "any other name a blank one",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from kkgames.course.homework.folder import CONFIG_FILE, add, set_up, shipped_assignments

    folder = args.folder.expanduser()
    was_course = (folder / CONFIG_FILE).is_file()
    name = "homework" if args.add is None else args.add
    for path in set_up(folder) if args.add is None else add(folder, name):
        if was_course and path.name == CONFIG_FILE:
            print(f"Added a setting to the end of {path}, for a second assignment")
        else:
            print(f"Wrote {path}")
    if name not in shipped_assignments():
        print(f"It is a blank one. The shipped assignments are {listed(shipped_assignments())}.")
    option = "" if name == "homework" else f" --assignment {name}"
    print(_STEPS.format(folder=folder, name=name, option=option))
    if find_spec("nbgrader") is None:
        print("\nTo get nbgrader: python -m pip install nbgrader")
    return 0
