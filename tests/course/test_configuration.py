"""Which course a command works on, where a hub configures one."""

import json
from pathlib import Path

import pytest
from support import run

from autograder.cli import main
from autograder.common.errors import UserError
from autograder.course.course import Course


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Two courses, and a user's configuration that names the first."""
    for name in ("first", "second"):
        (tmp_path / name / "source").mkdir(parents=True)
        configure(tmp_path / name, course_id=name)
    root = tmp_path / "first"
    configure(tmp_path / "jupyter", root=str(root), db_url=f"sqlite:///{root}/grades.db", course_id="hub")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "jupyter"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def configure(folder, **options):
    folder.mkdir(exist_ok=True)
    lines = [f"c.CourseDirectory.{name} = {value!r}\n" for name, value in options.items()]
    (folder / "nbgrader_config.py").write_text("".join(lines))


def facts(course):
    return course.root, course.directory.course_id, Path(course.db_url.database)


def test_a_named_course_wins_and_has_its_own_gradebook(hub):
    assert facts(Course(Path("second"))) == (hub / "second", "second", hub / "second/grades.db")
    assert facts(Course(Path("first"))) == (hub / "first", "first", hub / "first/grades.db")


def test_a_copy_is_not_taken_for_the_course_that_it_still_names(hub):
    first = hub / "first"
    configure(hub / "second", root=str(first), submitted_directory=f"{first}/in")
    assert Course(hub / "second").path("submitted", "ps1", "ada") == hub / "second/in/ada/ps1"


def test_a_named_folder_may_only_point_to_its_course(hub):
    configure(hub / "home", root="../second")
    assert facts(Course(hub / "home")) == (hub / "second", "second", hub / "second/grades.db")


def test_otherwise_the_files_are_those_that_nbgrader_reads(hub):
    (hub / "jupyter/jupyter_config.py").write_text("c.CourseDirectory.source_directory = 'masters'")
    (hub / "jupyter/nbgrader_config.json").write_text('{"NbGrader": {"release_directory": "out"}}')
    configure(hub, course_id="here", feedback_directory="back")
    names = ["root", "course_id", "db_url", "source_directory", "release_directory", "feedback_directory"]
    script = (
        "import json; from nbgrader.apps import NbGrader; app = NbGrader(); app.initialize([]); "
        f"json.dump([getattr(app.coursedir, name) for name in {names}], open('stock.json', 'w'))"
    )
    run("python", "-c", script)
    ours = [getattr(Course(None).directory, name) for name in names]
    assert ours == json.loads((hub / "stock.json").read_text())
    assert ours[1] == "first" and ours[3:] == ["masters", "out", "back"]


def test_the_command_line_tells_a_named_course_from_none(hub, capsys):
    for options, course in (([], "first"), (["--course", "second"], "second"), (["--course", "."], ".")):
        assert main(["export", *options]) == 2
        assert f"no master notebooks in {hub / course / 'source'}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("first/nbgrader_config.py", "\n1 / 0", "first/nbgrader_config.py:2: ZeroDivisionError"),
        ("nbgrader_config.json", "{\n]", "nbgrader_config.json:2: JSONDecodeError"),
        ("nbgrader_config.py", "c.CourseDirectory.root = 3", "TraitError"),
        ("nbgrader_config.py", "c.CourseDirectory.root = 'gone'", "gone, which is CourseDirectory.root"),
    ],
)
def test_a_broken_configuration_is_fatal(hub, name, text, cause):
    (hub / name).write_text(text)
    with pytest.raises(UserError, match=cause):
        Course(None)
