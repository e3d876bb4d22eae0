"""Nothing private that kkgames wrote reaches the site, or git."""

import shutil
import subprocess
import zipfile

import pytest

from kkgames.classroom.marking.results.feedback_zip import _as_notebook
from kkgames.classroom.site.contents import gather
from kkgames.cli import main


def is_refused(path):
    try:
        gather([path], solutions=True)
    except ValueError as error:
        return "is private" in str(error)
    return False


@pytest.fixture(scope="module")
def fork(tmp_path_factory):
    """A repository, in which a lecturer has marked a class, held a tournament and set an exam."""
    fork = tmp_path_factory.mktemp("fork")
    subprocess.run(["git", "init", "-q", fork], check=True)
    course, handed_in = fork / "my-course", tmp_path_factory.mktemp("handed_in")
    assert main(["course", str(course), "--add", "quiz"]) == 0
    for student in ("s1", "s2"):
        shutil.copy(course / "source/quiz/quiz.ipynb", handed_in / f"{student}.ipynb")
    assert main(["mark", str(course), str(handed_in), "--assignment", "quiz", "--unconfined"]) == 0
    players = tmp_path_factory.mktemp("players")
    for student in ("s1", "s2"):
        (players / f"{student}.py").write_text("def my_player(game): return game.legal_moves[0]")
    options = ["--mazes", "gournia", "--unconfined"]
    assert main(["tournament", str(players), "-o", str(fork / "cup"), *options]) == 0
    assert main(["worksheet", "bfs", "-o", str(fork / "exam"), "--variants", "1"]) == 0
    return fork


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return [f for f in files if not any(p.startswith(".") for p in f.relative_to(folder).parts)]


def test_only_the_release_and_the_questions_can_be_published(fork):
    public = {file.relative_to(fork).as_posix() for file in files_in(fork) if not is_refused(file)}
    questions = {f"exam/questions{end}" for end in (".pdf", "-latex.tex", "-pictures.pdf")}
    assert public == {"my-course/release/quiz/quiz.ipynb", *questions}


def zipped(path, name, data):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return path


@pytest.mark.parametrize(
    "name",
    [
        "my-course/hidden-seeds.txt",
        "my-course/gradebook.db",
        "my-course/marks/quiz/*.*",
        "my-course/marks/quiz/record/log.jsonl",
        "my-course/feedback/s1/quiz/quiz.html",
        "exam/key*",
        "cup/[!.]*",
    ],
)
def test_a_private_file_is_known_under_another_name_and_in_a_zip(fork, tmp_path, name):
    files = [file for file in fork.glob(name) if not file.name.startswith(".")]
    assert files
    for file in files:
        copy = shutil.copy(file, tmp_path / f"week 3{file.suffix}")
        inner = zipped(tmp_path / "inner.zip", f"old/{copy.name}", file.read_bytes())
        outer = zipped(tmp_path / "outer.zip", inner.name, inner.read_bytes())
        assert [is_refused(one) for one in (copy, inner, outer)] == [True] * 3, file


def test_the_records_files_are_known_outside_their_course(fork, tmp_path):
    files = files_in(shutil.copytree(fork / "my-course/marks/quiz/record", tmp_path / "backup"))
    assert {is_refused(file) for file in files if file.stat().st_size} == {True}


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
@pytest.mark.parametrize(
    "table",
    [
        "group;student;name;seen;total;low;note\nA;s1;Ján;yes;2,5;2,5;\n",
        'Student,ID,SIS User ID,Section,quiz (55)\n"Kováč, Ján",71,s1,A,2.5\n',
        "Apellidos\tNombre\tUsuario\tID\tAcceso\tTarea [10] |123\nGil\tAna\tagil\t02\t\t2,5\n",
        "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,Bo Li,Submitted,2.5,10\n",
    ],
)
def test_marks_are_known_as_a_spreadsheet_or_a_platform_has_them(tmp_path, table, encoding):
    (tmp_path / "final.csv").write_text(table, encoding)
    assert is_refused(tmp_path)


def test_feedback_in_the_form_that_canvas_takes_is_known(tmp_path):
    (tmp_path / "example.ipynb").write_bytes(_as_notebook(b"<body>7 of 10</body>"))
    assert is_refused(tmp_path)


def test_model_answers_are_known_in_a_zip_and_under_another_ending(fork, tmp_path):
    source = fork / "my-course/source/quiz/quiz.ipynb"
    copy = shutil.copy(source, tmp_path / "quiz.ipynb.bak")
    for file in copy, zipped(tmp_path / "week 3.zip", "quiz.ipynb", source.read_bytes()):
        with pytest.raises(ValueError, match="holds solutions"):
            gather([file], solutions=False)
        assert gather([file], solutions=True).added == [file.name]


def test_submissions_are_known_outside_their_course(fork, tmp_path):
    shutil.copytree(fork / "my-course/submitted", tmp_path / "submitted")
    assert is_refused(tmp_path)


def test_a_lecturers_own_files_of_like_names_are_published(tmp_path):
    for name in ("key.txt", "landmarks.csv", "source/towns.csv", "feedback/form.txt", "games.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("from,to,km")
    assert len(gather([tmp_path], solutions=False).added) == 5


def seen_by_git(repository):
    command = ["git", "status", "--porcelain", "--untracked-files=all"]
    lines = subprocess.check_output(command, cwd=repository, text=True).splitlines()
    return {line[3:] for line in lines}


def test_git_takes_nothing_from_a_private_folder(fork):
    assert seen_by_git(fork) == set()


def test_in_a_shared_folder_git_still_takes_the_lecturers_own_files(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / ".gitignore").write_text("*.tmp")
    for name in ("notes.md", "scratch.tmp"):
        (tmp_path / name).touch()
    assert main(["course", str(tmp_path)]) == 0
    assert seen_by_git(tmp_path) == {".gitignore", "notes.md"}
