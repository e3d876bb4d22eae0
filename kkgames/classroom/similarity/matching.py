"""How much two pieces of code share, and whether that stands out from the class."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations

from kkgames.classroom.similarity.tokens import Code, Places, Run

# docs/similarity.md has the measurements behind these.
MOSTLY = 0.8  # of a block's tokens
TO_FLAG = 65  # tokens
TOO_LONG_FOR_CHANCE = 100  # tokens of a public answer, however many students have them
_FEW_WRITERS = 3
_SMALL_RING = 4  # students
_TWINS = 0.9  # of a block's tokens, in each direction


@dataclass(frozen=True)
class Side:
    name: str
    code: Code
    shared: Places
    unusual: Places  # those of the shared tokens that count


@dataclass(frozen=True)
class Match:
    """`student` beside another student, or beside a known answer."""

    student: Side
    other: Side
    score: int  # the shared tokens that count
    is_pair: bool

    @property
    def is_flagged(self) -> bool:
        return self.score >= TO_FLAG


@dataclass(frozen=True)
class KnownAnswer:
    name: str
    code: Code
    is_public: bool


class Comparison:
    """All the students beside each other. Runs of the `lessons` are usual in any class."""

    def __init__(self, codes: Mapping[str, Code], lessons: Set[Run]) -> None:
        self._codes, self._lessons = codes, lessons
        self._alike_pairs = []
        twins = {name: [name] for name in codes}
        for one, other in combinations(codes, 2):
            sides = _side(one, codes[one], codes[other]), _side(other, codes[other], codes[one])
            if any(side.unusual for side in sides):
                self._alike_pairs.append((one, other))
            if all(map(_is_twin, sides)):
                twins[one].append(other)
                twins[other].append(one)
        largest_ring = max(_SMALL_RING, len(codes) / 4)
        crowd = max(twins.values(), key=len, default=[])
        self.crowd = crowd if len(crowd) > largest_ring else []  # too many alike to stand out
        # A ring of copies has one writer. Or enough copies would make their code usual.
        writers: dict[Run, float] = defaultdict(float)
        for name, code in codes.items():
            vote = 1 / len(twins[name]) if len(twins[name]) <= largest_ring else 1
            for run in code.runs:
                writers[run] += vote
        self._usual = {run for run, count in writers.items() if count > _FEW_WRITERS}.union(lessons)

    def pair(self, one: str, other: str) -> Match:
        left = _side(one, self._codes[one], self._codes[other], self._usual)
        right = _side(other, self._codes[other], self._codes[one], self._usual)
        return Match(left, right, max(left.unusual.bit_count(), right.unusual.bit_count()), True)

    def pairs(self) -> Iterator[Match]:
        return (self.pair(one, other) for one, other in self._alike_pairs)

    def with_answers(self, answers: Sequence[KnownAnswer]) -> Iterator[Match]:
        """Each student beside the known answer that is most like theirs."""
        for name in self._codes if answers else ():
            matches = (self._with_answer(name, answer) for answer in answers)
            yield max(matches, key=lambda match: match.score)

    def _with_answer(self, name: str, answer: KnownAnswer) -> Match:
        code, usual = self._codes[name], self._usual
        if answer.is_public:
            beyond_lessons = _side(answer.name, answer.code, code, self._lessons).unusual
            if beyond_lessons.bit_count() >= TOO_LONG_FOR_CHANCE:
                usual = set(self._lessons)
        known = _side(answer.name, answer.code, code, usual)
        return Match(_side(name, code, answer.code, usual), known, known.unusual.bit_count(), False)


def _is_twin(side: Side) -> bool:
    blocks = [block for block in side.code.blocks if block & side.unusual]
    return side.unusual.bit_count() >= max(TO_FLAG, _TWINS * sum(blocks).bit_count())


def _side(name: str, code: Code, other: Code, usual: Set[Run] = frozenset()) -> Side:
    """Only blocks that are mostly shared count. So no amount of other code can hide a copy."""
    runs = code.runs.keys() & other.runs.keys()
    shared, alike = code.places_of(runs), 0
    for block in code.blocks if shared else ():
        if (block & shared).bit_count() >= MOSTLY * block.bit_count():
            alike |= block
    return Side(name, code, shared, alike and alike & code.places_of(runs - usual))
