"""Starting the next term leaves the last one whole."""

import json

import pytest
from support import Sample, proof, three_questions

from autograder.authoring.term import archive_of, copy_term
from autograder.course.course import Course

SETTINGS = """\
# Ours.
seed: 7
timezone: UTC
due:
  ps1: 2027-01-01

# The policy.
late: {percent_per_day: 50}
points: {ps1: {t1: 4}}
overrides: {ps1:
  {bo: excused}}
"""


@pytest.fixture
def course(tmp_path):
    """Its configuration names the gradebook by an absolute path."""
    root, exchange = tmp_path / "course", tmp_path / "exchange"
    (exchange / "stats/inbound/ada+ps1+last-term").mkdir(parents=True)
    config = (
        f"c.CourseDirectory.db_url = 'sqlite:///{root}/marks.db'\nc.CourseDirectory.course_id = 'stats'\n"
    )
    course = Sample.plain(
        root, [*three_questions(), proof()], f"{config}c.Exchange.root = '{exchange}'", SETTINGS
    )
    course.submit("ada", course.work().add("By induction.", "proof", "markdown"))
    course.autograder("grade")
    course.mark("ada", "proof", 3, url=f"sqlite:///{root}/marks.db")
    return course


def last_terms_grades(course):
    course.autograder("export", "--course=terms/spring", "--format=json", "--output=last.json")
    return {row["student"]: row for row in json.loads((course.root / "last.json").read_text())}


def test_a_new_term(course):
    before, settings = course.grades(), course.root / "course.yaml"
    assert (before["ada"]["score"], before["bo"]["status"]) == (7.5, "excused")
    settings.write_text(SETTINGS.replace("seed: 7", "seed: 8"))
    for command in (["grade"], ["build"], ["term", "spring"]):
        assert "Put `seed: 7` back" in course.autograder(*command, expect=2)
    settings.write_bytes(SETTINGS.replace("\n", "\r\n").encode("utf-8-sig"))

    (course.root / "marking").mkdir()
    (course.root / "handouts").mkdir()
    (course.root / "downloaded/ps1/archive").mkdir(parents=True)
    (course.root / "marking/ps1-ann.html").write_text("Ada's proof")
    course.autograder("term", "spring")
    assert list(course.root.rglob("ps1-ann.html")) == [course.root / "terms/spring/marking/ps1-ann.html"]
    assert not (course.root / "handouts").exists() and not (course.root / "downloaded").exists()
    assert (course.root / "terms/spring/downloaded/ps1/archive").is_dir()
    seed = Course(course.root).settings.seed
    kept = "timezone: UTC\n\n# The policy.\nlate: {percent_per_day: 50}\npoints: {ps1: {t1: 4}}\n"
    assert seed != 7 and settings.read_text() == f"# Ours.\nseed: {seed}\n{kept}"
    assert course.grades() == {}
    assert not (course.root.parent / "exchange/stats").exists()
    assert len(list(course.root.parent.glob("exchange/.stats-spring-*/inbound/ada*"))) == 1

    course.write_master(three_questions()[:4])
    course.autograder("build")
    assert last_terms_grades(course) == before
    assert "ada,,,,ps1,graded,7.5," in (course.root / "terms/spring/final-grades.csv").read_text()
    assert "already exists" in course.autograder("term", "spring", expect=2)
    assert "cannot name" in course.autograder("term", "../spring", expect=2)


def test_an_interrupted_change_of_term_is_finished(course):
    before = course.grades()
    copy_term(Course(course.root), archive := archive_of(Course(course.root), "spring"))
    (course.root / "submitted").rename(archive / "submitted")
    assert "autograder term spring" in course.autograder("export", expect=2)
    course.autograder("term", "spring")
    assert last_terms_grades(course) == before
