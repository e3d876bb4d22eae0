"""Late zips, reruns, stale sheets, Formgrader and full disks in any order, against a model."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from unittest import mock

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.classroom.marking.quick_course import QuickCourse, notebook

# Ids are corrected and copied, so the names of rows and folders change hands.
FILES = {
    "ana_ruiz": lambda day: ("ana_ruiz.ipynb", "s1"),
    "ana_silva": lambda day: ("ana_silva.ipynb", "s2"),
    "Bo Li": lambda day: ("Bo Li_502_assignsubmission_file/a.ipynb", f"s{day}"),
    "s4": lambda day: (f"Week 3_s4_attempt_2026-03-0{day}-10-00-00_a.ipynb", "s4"),
}
ZIPS = st.tuples(st.sets(st.sampled_from(sorted(FILES)), min_size=1), st.integers(1, 3))
NUMBERS = st.integers(0, 99)


def earns(name, day):
    return 1 + (3 * day + len(name)) % 10


class Lecturer(RuleBasedStateMachine):
    """The model is each student's last day, and the last thing typed for each cell."""

    def __init__(self, course):
        super().__init__()
        self.course, self.days, self.typed, self.texts = course, {}, {}, set()
        self.windows = []  # each marks.csv as it was opened, with what has been typed in it since
        self.marks = (number / 20 for number in count(1) if number % 20)  # none comes twice

    def hand_in(self, names, day):
        files = {}
        for name in sorted(names):
            path, student = FILES[name](day)
            files[path] = notebook(earns(name, day), student, f"{name} on {day}")
            self.days[name] = max(day, self.days.get(name, 0))
        self.texts |= {text.encode() for text in files.values()}
        self.course.mark(files, day=day)

    def check(self):
        rows = self.course.rows()
        assert sorted(row["name"] for row in rows.values()) == sorted(self.days)
        with self.course.gradebook() as book:
            for student, row in rows.items():
                name, day = row["name"], self.days[row["name"]]
                rest = self.typed.get((name, "rest")) or earns(name, day) - 1
                total = self.typed.get((name, "total")) or round(1 + rest, 2)
                assert (float(row["rest"]), float(row["total"])) == (rest, total)
                assert book.find_grade("rest", "homework", "homework", student).score == rest
                assert f"{name} on {day}" in self.course.submitted(student).read_text("utf-8")
                is_by_hand = any(self.typed.get((name, head)) for head in ("rest", "total"))
                assert ("by hand" in row["note"]) == is_by_hand
        assert self.texts <= self.course.kept_files()
        self.windows.append((rows, {}))

    def run(self, writes_until_the_disk_is_full, action):
        if writes_until_the_disk_is_full is not None:
            writes = count()

            def fsync(descriptor):
                if next(writes) >= writes_until_the_disk_is_full:
                    os.ftruncate(descriptor, max(0, os.fstat(descriptor).st_size - 5))
                    raise OSError(errno.ENOSPC, "No space left on device")

            with mock.patch("os.fsync", fsync), suppress(OSError):
                action()
        action()
        self.check()

    @initialize(first=ZIPS)
    def begin(self, first):
        self.run(None, lambda: self.hand_in(*first))

    @rule(late=ZIPS, writes=st.none() | st.integers(0, 20))
    def mark_a_zip(self, late, writes):
        self.run(writes, lambda: self.hand_in(*late))

    @rule(again=st.booleans(), writes=st.none() | st.integers(0, 5))
    def mark_again(self, again, writes):
        self.run(writes, lambda: self.course.mark_again(*["--again"] * again))

    @rule(
        window=NUMBERS,
        row=NUMBERS,
        head=st.sampled_from(["rest", "total"]),
        empties=st.booleans(),
        writes=st.none() | st.integers(0, 8),
    )
    def type_into_any_open_sheet(self, window, row, head, empties, writes):
        rows, edits = self.windows.pop(window % len(self.windows))
        # Copies of one row cannot be told apart, so they are one window.
        self.windows = [other for other in self.windows if not any_shared(other[0], rows)]
        self.windows.append((rows, edits))
        student = sorted(rows)[row % len(rows)]
        value = None if empties else next(self.marks)
        if edits.setdefault(student, {}).get(head, "untouched") != (value or ""):
            edits[student][head] = value or ""
            self.typed[rows[student]["name"], head] = value
        self.course.save(dict(reversed(rows.items())), edits, ";")
        self.run(writes, self.course.mark_again)

    @precondition(lambda self: self.days)
    @rule(row=NUMBERS, empties=st.booleans(), late=ZIPS, writes=st.none() | st.integers(0, 20))
    def mark_in_formgrader_before_a_zip(self, row, empties, late, writes):
        rows = self.course.rows()
        student = sorted(rows)[row % len(rows)]
        value = self.typed[rows[student]["name"], "rest"] = None if empties else next(self.marks)
        self.course.in_formgrader(student, value)
        self.run(writes, lambda: self.hand_in(*late))


def any_shared(rows, others):
    return any(row == others.get(student) for student, row in rows.items())


def test_the_marks_are_those_of_the_model_after_any_runs(released_course, tmp_path):
    folders = (tmp_path / str(number) / "course" for number in count())
    run_state_machine_as_test(
        lambda: Lecturer(QuickCourse(shutil.copytree(released_course, next(folders)))),
        settings=settings(
            max_examples=5,
            stateful_step_count=10,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],  # Shrinking would take minutes, and the steps are few.
            suppress_health_check=list(HealthCheck),
        ),
    )
