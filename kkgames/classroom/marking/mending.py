"""Making a submitted notebook fit to grade, whatever was done to its cells on the way."""

import json
import re
from typing import Any

import nbformat
from nbformat import NotebookNode

from kkgames.course.homework.hidden import NO_ID
from kkgames.support.files import text_of

_ID_LINE = re.compile(r"^([ \t]*)STUDENT_ID *(?:: *str *)?=(?!=)([^#\n]*)", re.MULTILINE)
_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)


def read_notebook(data: bytes) -> NotebookNode:
    """The cells' text and nbgrader's labels, without outputs. Raises `ValueError` with a reason."""
    if not data.strip():
        raise ValueError("the file is empty")
    try:
        cells = json.loads(text_of(data))["cells"]
        notebook: NotebookNode = nbformat.v4.new_notebook()
        notebook.cells = [_plain_cell(cell) for cell in cells]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("the file is not a notebook, or was cut short") from None
    return notebook


def _plain_cell(raw: Any) -> NotebookNode:
    source = "".join(raw["source"]).replace("\r\n", "\n").encode("utf-8", "replace").decode()
    if raw["cell_type"] == "code":
        cell: NotebookNode = nbformat.v4.new_code_cell(source)
    else:
        cell = nbformat.v4.new_markdown_cell(source)
        if isinstance(raw.get("attachments"), dict):
            cell.attachments = nbformat.from_dict(raw["attachments"])
    if re.fullmatch(r"[\w-]{1,64}", str(raw.get("id", "")), re.ASCII):
        cell.id = str(raw["id"])
    labels = (raw.get("metadata") or {}).get("nbgrader")
    if isinstance(labels, dict):
        cell.metadata.nbgrader = nbformat.from_dict(labels)
    return cell


def grade_id(cell: NotebookNode) -> str:
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def is_answer(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("solution"))


def is_test(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("grade")) and not is_answer(cell)


def is_lecturers(cell: NotebookNode) -> bool:
    """Whether nbgrader puts the lecturer's text back in this cell."""
    return bool(grade_id(cell)) and not is_answer(cell)


def typed_id(notebook: NotebookNode) -> str | None:
    """What follows `STUDENT_ID =`, with or without quotes. None where there is no such line."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    values = [re.sub(f"[{_QUOTES};]", "", value).strip() for _, value in _ID_LINE.findall(code)]
    typed = [value for value in values if value != NO_ID] or values
    return typed[-1] if typed else None


def answers(notebook: NotebookNode, released: NotebookNode) -> bool:
    """Whether the notebook is meant as an answer to the released one at all."""
    names = {grade_id(cell) for cell in released.cells if is_answer(cell) or is_test(cell)}
    if any(grade_id(cell) in names for cell in notebook.cells):
        return True
    wanted = {name for cell in released.cells if is_answer(cell) for name in _defined(cell)}
    return any(wanted & _defined(cell) for cell in notebook.cells)


def mend(notebook: NotebookNode, released: NotebookNode) -> list[str]:
    """Leave exactly one of each of nbgrader's cells, and return what a marker should know."""
    originals = {grade_id(cell): cell for cell in released.cells if grade_id(cell)}
    found: dict[str, list[NotebookNode]] = {name: [] for name in originals}
    for cell in notebook.cells:
        name = _original_of(cell, originals)
        cell.metadata.pop("nbgrader", None)
        if name:
            found[name].append(cell)
    cells, notes = notebook.cells, []
    spare = [cell for cell in cells if not any(cell is c for cs in found.values() for c in cs)]
    for name, original in originals.items():
        if is_answer(original):
            kept = _keep_answer(cells, found[name], spare, original)
        else:
            kept = _keep_first(cells, found[name])
            if kept and not is_test(original) and kept.source.strip() != original.source.strip():
                notes.append(f"the cell {name} was edited, or is from another release")
        if kept is not None:
            _label(cells, kept, original)
    _restore_missing(cells, list(originals.values()))
    _put_tests_after_answers(cells, list(originals.values()))
    _mend_id(notebook, released)
    _give_distinct_ids(cells)
    notebook.metadata = nbformat.from_dict(released.metadata)
    return notes


def _defined(cell: NotebookNode) -> set[str]:
    return set(_DEFINITION.findall(cell.source)) if cell.cell_type == "code" else set()


def _original_of(cell: NotebookNode, originals: dict[str, NotebookNode]) -> str:
    """Some editors drop a cell's labels, but keep its id or at least its text."""
    if grade_id(cell) in originals:
        return grade_id(cell)
    for name, original in originals.items():
        if cell.get("id", "") == original.get("id") or cell.source == original.source:
            return name
    return ""


def _place(cells: list[NotebookNode], cell: NotebookNode) -> int:
    return next(number for number, other in enumerate(cells) if other is cell)


def _keep_first(cells: list[NotebookNode], copies: list[NotebookNode]) -> NotebookNode | None:
    for copy in copies[1:]:
        del cells[_place(cells, copy)]
    return copies[0] if copies else None


def _keep_answer(
    cells: list[NotebookNode],
    copies: list[NotebookNode],
    spare: list[NotebookNode],
    original: NotebookNode,
) -> NotebookNode | None:
    """All that the student wrote stays, and runs in their order. A copy of the blank goes."""
    blanks = [cell for cell in copies if cell.source.strip() == original.source.strip()]
    written = [cell for cell in copies if cell.source.strip() != original.source.strip()]
    if not written:
        written = [cell for cell in spare if _defined(cell) & _defined(original)][-1:]
        spare[:] = [cell for cell in spare if not any(cell is one for one in written)]
    if not written:
        return _keep_first(cells, blanks)
    for blank in blanks:
        del cells[_place(cells, blank)]
    pieces = written[:1]
    for cell in written[1:]:
        is_next = _place(cells, cell) == _place(cells, pieces[-1]) + 1
        is_rest_of_block = cell.source.lstrip("\n").startswith((" ", "\t"))
        if original.cell_type != "code" or (is_next and is_rest_of_block):
            pieces[-1].source += f"\n{cell.source}"
            del cells[_place(cells, cell)]
        else:
            pieces.append(cell)
    # A draft that was turned into text is no answer, while there is one in code.
    pieces = [cell for cell in pieces if cell.cell_type == original.cell_type] or pieces
    return ([cell for cell in pieces if _defined(cell) & _defined(original)] or pieces)[-1]


def _label(cells: list[NotebookNode], cell: NotebookNode, original: NotebookNode) -> None:
    labelled = nbformat.from_dict(original)
    if is_answer(original):
        labelled.source = cell.source
        if "attachments" in cell and labelled.cell_type == "markdown":
            labelled.attachments = cell.attachments
    cells[_place(cells, cell)] = labelled


def _restore_missing(cells: list[NotebookNode], originals: list[NotebookNode]) -> None:
    """A test goes as late as its order allows, and any other cell as early."""
    for number, original in enumerate(originals):
        places = {grade_id(cell): place for place, cell in enumerate(cells)}
        if grade_id(original) in places:
            continue
        if is_test(original):
            later = (places.get(grade_id(other)) for other in originals[number + 1 :])
            place = next((place for place in later if place is not None), len(cells))
        else:
            place = places[grade_id(originals[number - 1])] + 1 if number else 0
        cells.insert(place, nbformat.from_dict(original))


def _put_tests_after_answers(cells: list[NotebookNode], originals: list[NotebookNode]) -> None:
    for number, original in enumerate(originals):
        places = {grade_id(cell): place for place, cell in enumerate(cells)}
        needed = max((places[grade_id(other)] for other in originals[:number]), default=-1)
        if is_test(original) and places[grade_id(original)] < needed:
            cells.insert(needed, cells.pop(places[grade_id(original)]))


def _mend_id(notebook: NotebookNode, released: NotebookNode) -> None:
    """Put the id in proper quotes, and define it first, so that no other slip can hide it."""
    if typed_id(released) is None:
        return
    typed = typed_id(notebook)
    line = f"STUDENT_ID = {json.dumps(NO_ID if typed is None else typed, ensure_ascii=False)}"
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _ID_LINE.sub(lambda match: match[1] + line, cell.source)
    if not notebook.cells or notebook.cells[0].source != line:
        notebook.cells.insert(0, nbformat.v4.new_code_cell(line))


def _give_distinct_ids(cells: list[NotebookNode]) -> None:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
