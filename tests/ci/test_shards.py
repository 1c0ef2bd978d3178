import io
import shutil
import tarfile

import pytest
from support import Sample, answer, three_questions

from autograder.authoring.simulate import right_answers, write_notebooks
from autograder.cli import main
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.grading.shards import Shard


@pytest.fixture(scope="module")
def shards(graded_once, tmp_path_factory):
    root = shutil.copytree(graded_once, tmp_path_factory.mktemp("shards") / "course")
    # As in a Slurm array on one disk, a shard must not wait for the course's lock.
    with Course(root).locked():
        for number in (1, 2):
            assert main(["grade", "--course", str(root), "--shard", f"{number}/2"]) == 0
    assert (root / "gradebook.db").read_bytes() == (graded_once / "gradebook.db").read_bytes()
    return root / "shards"


@pytest.fixture
def course(checkout, shards):
    root = checkout("merging")
    shutil.copytree(shards, root / "shards")
    return root


@pytest.fixture
def refusal(course, capsys):
    def merge():
        gradebook = (course / "gradebook.db").read_bytes()
        assert main(["merge", "--course", str(course)]) == 2
        assert (course / "gradebook.db").read_bytes() == gradebook
        assert not (course / "autograded").exists()
        return capsys.readouterr().err

    return merge


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def shard_of(student):
    return next(shard for shard in (Shard(1, 2), Shard(2, 2)) if shard.holds(student))


def test_merging_equals_a_single_run_and_can_be_repeated(course, graded_once, exported, capsys):
    for _ in range(2):
        assert main(["merge", "--course", str(course)]) == 1
        assert files(course / "autograded") == files(graded_once / "autograded")
        assert exported(course) == exported(graded_once)
    assert (exported(course)["ada"]["status"], exported(course)["ada"]["score"]) == ("graded", 5.5)
    main(["grade", "--course", str(course)])
    assert "0 run, 8 unchanged" in capsys.readouterr().out


def test_every_student_is_in_one_shard_and_shards_are_even():
    students = [f"s{number}" for number in range(3000)]
    parts = [[student for student in students if Shard(number, 8).holds(student)] for number in range(1, 9)]
    assert sorted(sum(parts, [])) == sorted(students)
    assert max(map(len, parts)) < 1.15 * 3000 / 8


def test_a_missing_shard_is_named(course, refusal):
    (course / "shards/2-of-2.tar.gz").unlink()
    assert "Shard 2/2 is missing" in refusal()


def test_a_repeated_shard_is_named(course, refusal):
    shutil.copy(course / "shards/1-of-2.tar.gz", course / "shards/1-of-2 (1).tar.gz")
    assert "Shard 1/2 is repeated" in refusal()


def test_a_shard_of_another_split_is_named(course, refusal):
    assert main(["grade", "--course", str(course), "--shard", "1000/1000"]) == 0
    assert "1000/1000" in refusal()


@pytest.mark.parametrize("change", ["resubmitted", "withdrawn", "new"])
def test_only_the_shard_whose_work_changed_is_stale(course, refusal, change):
    student = "zoe" if change == "new" else "bo"
    shutil.rmtree(course / "submitted" / student, ignore_errors=True)
    if change != "withdrawn":
        shutil.copytree(course / "submitted/ada", course / "submitted" / student)
    (line,) = [line for line in refusal().splitlines() if "stale" in line]
    assert f"Shard {shard_of(student)} " in line
    assert f"for {student}," in line


def test_a_changed_check_makes_every_shard_stale(course, refusal):
    with (course / "solutions/warmup/test_warmup.py").open("a") as checks:
        checks.write("# changed\n")
    assert refusal().count("is stale") == 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: data[:-8] + bytes(8), lambda data: b"text"],
    ids=["cut short", "wrong checksum", "not an archive"],
)
def test_a_damaged_shard_is_named(course, refusal, damage):
    path = course / "shards/2-of-2.tar.gz"
    path.write_bytes(damage(path.read_bytes()))
    assert "2-of-2.tar.gz is damaged" in refusal()


def test_a_path_that_escapes_is_refused(course, refusal):
    path = shard_of("ada").path(Course(course))
    with tarfile.open(fileobj=io.BytesIO(path.read_bytes())) as old, tarfile.open(path, "w:gz") as new:
        for member in old:
            new.addfile(member, old.extractfile(member))
        new.addfile(tarfile.TarInfo("warmup/ada/../../../escaped"))
    assert "does not belong" in refusal()
    assert not (course / "escaped").exists()


@pytest.mark.parametrize("text", ["0/2", "3/2", "1", "a/b", "1/1001"])
def test_a_bad_shard_number_is_a_usage_error(text, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["grade", "--shard", text])
    assert "such as 2/4" in capsys.readouterr().err


def test_a_notebook_sees_neither_the_jobs_environment_nor_the_checkout(checkout, monkeypatch):
    root, token = checkout("runner"), "made-up-for-this-test"
    monkeypatch.setenv("GITHUB_TOKEN", token)
    (root / "settings.txt").write_text(token)
    shutil.rmtree(root / "submitted")
    assignment = Assignment(Course(root), "warmup")
    code = f"import os\nprint(dict(os.environ))\nprint(open({str(root / 'settings.txt')!r}).read())"
    answers = right_answers(assignment) | {assignment.questions[0].answers[0]: code}
    write_notebooks(assignment, answers, root / "submitted/curious/warmup")
    assert main(["grade", "--course", str(root), "--shard", "1/1"]) == 0
    with tarfile.open(root / "shards/1-of-1.tar.gz") as shard:
        notebook = shard.extractfile("warmup/curious/warmup.ipynb").read().decode()
    assert "'PATH'" in notebook and "PermissionError" in notebook
    assert token not in notebook


@pytest.mark.parametrize("fault", ["cannot be read", "fails its tests"])
def test_a_broken_master_holds_up_only_its_own_assignment(tmp_path, fault):
    course, broken = Sample.plain(tmp_path), Sample(tmp_path, "broken")
    broken.write_master(three_questions())
    course.autograder("build")
    # The other shard has no work on it, and so never runs that master.
    broken.submit("ada", broken.work())
    course.submit("ada", course.work())
    broken.write_master([answer("a1", "def double(x):", "return 0"), *three_questions()[3:]])
    if fault == "cannot be read":
        (tmp_path / "source/broken/broken.ipynb").write_text("not a notebook")
    for shard in (Shard(1, 2), Shard(2, 2)):
        course.autograder("grade", f"--shard={shard}", "--jobs=1", expect=2 if shard.holds("ada") else 0)
    said = course.autograder("merge", expect=2)
    assert "ps1: 1 run" in said and "broken was not graded" in said
    assert course.scores() == {"ada": 10} and not broken.folder("autograded", "ada").exists()
