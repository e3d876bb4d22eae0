import copy

from kkgames.classroom.marking.course_folder import Assignment
from kkgames.cli import main
from tests.classroom.marking.classes import cell_of, mark, zipped


def test_the_model_answer_earns_ten_and_a_wasteful_state_alone_three(tmp_path):
    assert main(["course", str(tmp_path), "--add", "states"]) == 0
    assignment = Assignment(tmp_path, "states")
    assignment.generate()
    source, released = assignment.read("source"), assignment.read("release")
    model, wasteful = copy.deepcopy(released), copy.deepcopy(released)
    for answer in "lamp_state", "lamp_space":
        assert "cave.refill" not in cell_of(released, answer).source
        cell_of(model, answer).source = cell_of(source, answer).source
    state = cell_of(source, "lamp_state").source
    cell_of(wasteful, "lamp_state").source = state.replace("route[-1]", "tuple(route[-2:])")
    (tmp_path / "all.zip").write_bytes(zipped({"s0.ipynb": model, "s1.ipynb": wasteful}))
    marks = mark(tmp_path, tmp_path / "all.zip", assignment="states")
    assert [row["total"] for row in marks.values()] == ["10", "3"]
