"""Nothing private that kkgames wrote reaches the site, or git."""

import shutil
import subprocess
import zipfile

import pytest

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


@pytest.mark.parametrize(
    "name",
    [
        "my-course/hidden-seeds.txt",
        "my-course/marks/quiz/marks.csv",
        "my-course/marks/quiz/report.html",
        "my-course/marks/quiz/similar.html",
        "my-course/marks/quiz/feedback.zip",
        "my-course/feedback/s1/quiz/quiz.html",
        "exam/key.pdf",
        "exam/key-latex.tex",
        "cup/standings.csv",
        "cup/index.html",
    ],
)
def test_a_private_file_is_known_under_another_name_and_in_a_zip(fork, tmp_path, name):
    copy = tmp_path / f"week 3{(fork / name).suffix}"
    shutil.copy(fork / name, copy)
    assert is_refused(copy)
    with zipfile.ZipFile(tmp_path / "handouts.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(fork / name, f"old/{(fork / name).name}")
    assert is_refused(tmp_path / "handouts.zip")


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
