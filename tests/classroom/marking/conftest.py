import shutil

import pytest

from tests.classroom.marking.quick_course import QuickCourse


@pytest.fixture(scope="session")
def released_course(tmp_path_factory):
    course = QuickCourse(tmp_path_factory.mktemp("released") / "course")
    course.set_up()
    return course.folder


@pytest.fixture
def quick(released_course, tmp_path):
    return QuickCourse(shutil.copytree(released_course, tmp_path / "course"))
