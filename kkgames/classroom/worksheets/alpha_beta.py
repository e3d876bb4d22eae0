"""Questions on alpha-beta pruning."""

from kkgames.boards.generators.seeded_random import SeededRandom
from kkgames.classroom.worksheets.question import Question
from kkgames.drawing.games.tree_print import printed_tree
from kkgames.games.minimax_tree import TreeNode, searched
from kkgames.games.textbook_tree import textbook_tree
from kkgames.search.costs import format_cost
from kkgames.words import Message, listed, say, say_in

_COLUMNS = (
    Message("node"),
    Message("alpha on arrival"),
    Message("beta on arrival"),
    Message("value"),
    Message("children that are cut off"),
)
_TASK = Message(
    "Search this tree by alpha-beta, from left to right, beginning with alpha = −∞ and beta = ∞. "
    "A node's other children are cut off as soon as alpha is at least beta, and its value is the "
    "best of those that were searched. Fill in a row for each lettered node that the search "
    "reaches, in that order, and cross out what is cut off. No two leaves are equal."
)


def alpha_beta_question(seed: str) -> Question | None:
    """Twelve leaves, of which four are cut: two singly under MAX, and two at once under MIN."""
    leaves = iter(SeededRandom(seed).shuffled(range(1, 21)))
    lists = [[[next(leaves), next(leaves)] for _ in range(2)] for _ in range(3)]
    root = searched(textbook_tree(lists))
    reached = [node for node in root.walk() if node.children and not node.cut]
    cutting = [node for node in reached if node.children[-1].cut]
    if sorted(node.kind for node in cutting) != ["max", "max", "min"]:
        return None
    best = next(child for child in root.children if child.move == root.best)
    return Question(
        say("Alpha-beta pruning"),
        _TASK.say(),
        printed_tree(root, blank=True),
        printed_tree(root),
        ("#", *(column.say() for column in _COLUMNS)),
        [_row(number, node) for number, node in enumerate(reached, 1)],
        [
            (say("Best move for MAX"), best.position),
            (say("Value of the tree"), format_cost(root.minimax)),
        ],
        say(
            "The search is cut short at {nodes}, so it looks at 8 of the 12 leaves. In the "
            "picture, a value with a sign is only a bound.",
            nodes=listed([node.position for node in cutting]),
        ),
    )


def _row(number: int, node: TreeNode[str]) -> tuple[str, ...]:
    assert node.value is not None
    numbers = (format_cost(one).replace("-", "−") for one in (node.alpha, node.beta, node.value))
    cut = [
        child.position or say("the leaf {value:g}", value=child.minimax)
        for child in node.children
        if child.cut
    ]
    return (
        str(number),
        node.position,
        *numbers,
        listed(cut) or say_in("children that are cut off", "none"),
    )
