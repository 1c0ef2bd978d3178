"""From a marker's keys to grades and feedback."""

import json
import shutil

import pytest
from support import Sample, cell

from autograder.common.errors import UserError
from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.gradebook.standing import settle
from autograder.marking.marksfile import checksum, read_marks

BASE, HYPOTHESIS = "Checks the base case $n = 1$.", "States the inductive hypothesis."
STEP, CIRCULAR = "Carries out the step from $n$ to $n + 1$.", "Assumes what was to be shown."


def comment(course, student, name="proof"):
    with course.gradebook() as book:
        return book.find_comment(name, "ps1", "ps1", student).manual_comment


def test_from_keys_to_grades_and_feedback_under_a_changing_rubric(course, desk, tmp_path):
    # As in CI: the pages come from a copy whose gradebook is thrown away.
    elsewhere = Sample(shutil.copytree(course.root, tmp_path / "ci"))
    elsewhere.autograder("mark", "ps1", "--markers=ann")
    keyboard = desk.open(elsewhere).page.keyboard
    assert "ModuleNotFoundError" in desk.text("#answer .reason")
    assert desk.text("#answer .file").split() == ["file-1.py", "#", "It", "needs", "<a", "package>."]
    desk.press("a").go_to("Base")
    keyboard.type("14cWhere is $n$ <used>? ☹\n")
    desk.go_to("By [name]").press("2", "s")
    keyboard.type("0,25cused")
    desk.press("ArrowDown", "Enter").go_to("file-1.pdf").press("n").go_to("Gnomons", "Why")
    keyboard.type("15\n")
    assert (
        desk.text("#number-problem") == "Type a number from 0 to 2." and desk.text("#state") == "Not marked"
    )
    desk.press("Backspace").page.keyboard.type(".5\n")
    saved = desk.save()
    assert "6 entered, 0 corrected, 0 known already; 1 still to mark" in course.autograder(
        "mark", "--read", saved
    )
    assert course.marks() == {"twin1": 1.5, "twin2": 1.5, "quill7": 1.25, "scan9": 0}
    assert (course.marks("t1"), course.marks("why")) == ({"doubt3": 0}, {"twin1": 1.5})
    assert comment(course, "twin2") == comment(course, "quill7") == "Where is $n$ <used>? ☹"
    book = (course.root / "gradebook.db").read_bytes()
    assert "0 entered, 0 corrected, 12 known" in course.autograder(
        "mark", "--read", saved, shutil.copy(saved, tmp_path / "again.json")
    )
    assert (course.root / "gradebook.db").read_bytes() == book

    changed = [
        f"(2 points) {STEP}",
        "(1 point) Checks that the base case $n = 1$ holds.",
        f"(1 point) {HYPOTHESIS}",
    ]
    changed.append(f"(-0.25 points) {CIRCULAR}")
    course.change_rubric(changed)
    grade = course.grades()["twin2"]
    assert (grade["status"], grade["score"], course.scores()["twin2"]) == ("graded", 2.75, 2.75)

    (course.root / "course.yaml").write_text("due: {ps1: 2999-01-01 12:00:00Z}\n")
    assert "The rubric is held back" in course.autograder("feedback")
    assert "base case" not in course.page("twin2") and "Where is" in course.page("twin2")
    (course.root / "course.yaml").write_text("due: {ps1: 2020-01-01 12:00:00Z}\n")
    course.autograder("feedback")
    desk.page.set_content(course.page("twin2"))
    assert desk.page.locator(".rubric .number").all_inner_texts() == [
        "✗ 0 of 2",
        "✓ 1 of 1",
        "✗ 0 of 1",
        "−0.25",
    ]
    assert "Assumes" not in course.page("quill7") and "Be kind" not in course.page("quill7")

    course.change_rubric(changed[1:])
    assert "adds up to 2, not its 4 points" in course.autograder("export", "--format=csv", expect=2)
    course.change_rubric([*changed[1:], "(1 point) Draws a picture.", "(1 point) Concludes."])
    course.autograder("grade", expect=1)
    assert (course.grades()["twin2"]["status"], course.marks()["twin2"]) == ("needs_marking", 0.75)
    course.change_rubric(
        [f"(4 points) {BASE}", f"(2 points) {HYPOTHESIS}", f"(2 points) {STEP}", f"(-1 point) {CIRCULAR}"], 8
    )
    course.autograder("grade")
    assert course.marks() == {"twin1": 3, "twin2": 3, "quill7": 2.5, "scan9": 0}
    assert course.grades()["twin2"]["status"] == "graded"


def test_nothing_is_overwritten_silently(course, desk):
    course.autograder("mark", "--markers=ann")
    older = (
        desk.open(course)
        .go_to("Base")
        .press("1")
        .go_to("By [name]")
        .press("f")
        .go_to("file-1")
        .press("2")
        .save()
    )
    newer = desk.go_to("Base").press("2").save()
    course.mark("quill7", "proof", 1, "From formgrader.")
    (course.folder("submitted", "scan9") / "scan9_proof.pdf").write_bytes(b"%PDF-1.4 another")
    said = course.autograder("mark", "--read", older, expect=1)
    assert "quill7: proof has two marks. 1 from formgrader stands; 4 from ann is not entered." in said
    assert "scan9: proof: 1 from ann is not entered: the work is stale." in said

    course.hand_in("late5", "Base, then step: $n^2 + 2n + 1$.")
    course.autograder("grade", expect=1)
    said = course.autograder("mark", "--read", newer, expect=1)
    assert "twin1: proof: 3 from ann replaces 2 from ann." in said and "has changed since" in said
    course.autograder("mark", "--read", older, expect=1)
    assert course.marks() == {"twin1": 3, "twin2": 3, "quill7": 1}

    assert "has two marks" in course.autograder("mark", expect=1)
    assert "Another mark came back: 4 from ann" in desk.open(course).go_to("By [name]").text("#notes")
    desk.press("a").go_to("An identical answer has 3 from ann.")
    course.autograder("mark", "--read", desk.press("a").save())
    assert course.marks() == {"twin1": 3, "twin2": 3, "late5": 3, "quill7": 1}
    assert comment(course, "quill7") == "From formgrader."

    # A regrade request, while the first marker changes her mind too.
    correction = desk.go_to("the same from 2").press("4").save()
    assert "twin1: proof has 3 from ann" in course.autograder("mark", "--student=twin1", "--markers=bo")
    said = course.autograder(
        "mark", "--read", desk.open(course, "bo-regrade").go_to("Base").press("3").save()
    )
    assert "twin1: proof: 4 from bo replaces 3 from ann." in said
    assert "4 from bo stands; 2.5 from ann" in course.autograder("mark", "--read", correction, expect=1)
    assert (course.marks()["twin1"], course.marks()["twin2"]) == (4, 2.5)
    course.autograder("mark", "--read", correction, "--replace")
    assert course.marks()["twin1"] == 2.5

    # A score from formgrader is the marker's own, so the rubric leaves it alone.
    course.mark("twin2", "proof", 0.5)
    course.change_rubric(
        [f"(2 points) {BASE}", f"(1 point) {HYPOTHESIS}", f"(1 point) {STEP}", f"(-1 point) {CIRCULAR}"]
    )
    course.grades()
    assert (course.marks()["twin1"], course.marks()["twin2"]) == (2, 0.5)


def test_a_changed_automatic_score_is_a_correction(course, desk):
    def regrade(student, words, question, key):
        course.autograder("mark", f"--student={student}", f"--markers={student}")
        saved = desk.open(course, f"{student}-regrade").go_to(words, question).press(key).save()
        return course.autograder("mark", "--read", saved)

    said = regrade("twin1", "double", "Doubling", "n")
    assert "0 entered, 1 corrected" in said and "t1: 0 from twin1 replaces the automatic 2." in said
    # A blank answer has its 0 without a marker.
    assert "why: 2 from twin2 replaces the automatic 0." in regrade("twin2", "", "Why", "f")
    assert "1 entered, 0 corrected" in regrade("quill7", "double", "Doubling", "f")
    # A score in doubt was waiting for its first mark.
    assert "1 entered, 0 corrected" in regrade("doubt3", "double", "Doubling", "f")


MARK = {"code": "0", "work": "0", "knew": "0", "rubric": "r", "chosen": [0], "number": None, "comment": "é"}
RUBRIC = {"max_score": 1, "items": [{"points": 1, "text": "All."}]}


def marks_file(assignment="ps1", **changes):
    content = {"format": "autograder-marks", "version": 1, "assignment": assignment, "marker": "ann"}
    content |= {"rubrics": {"r": RUBRIC}, "marks": [MARK | {"at": 1, "done": True} | changes]}
    return json.dumps(content | {"check": checksum(content)}, indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (marks_file()[:-40], "cut short"),
        ("", "cut short"),
        ("[1]", "not a file of marks"),
        (marks_file().replace("é", "e"), "edited or damaged"),
        (marks_file().replace('"version": 1', '"version": 2'), "another release"),
        (marks_file(chosen=[1]), "does not fit"),
        (marks_file(chosen=[0, 0]), "does not fit"),
        (marks_file(number=float("nan")), "does not fit"),
        (marks_file(number="1"), "number"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_by_name(tmp_path, text, complaint):
    (path := tmp_path / "sent.json").write_text(text)
    with pytest.raises(UserError, match=f"sent.json: .*{complaint}"):
        read_marks(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_is_the_same(tmp_path, encoding):
    (path := tmp_path / "sent.json").write_text(marks_file(), encoding, newline="\r\n")
    assert read_marks(path).marks[0].comment == "é"


def test_foreign_marks_and_unsafe_places(course):
    (course.root / "other.json").write_text(marks_file("ps9"))
    (course.root / "last-term.json").write_text(marks_file())
    assert "for 'ps9'" in course.autograder("mark", "--read", "other.json", expect=2)
    assert "this course does not have" in course.autograder("mark", "--read", "last-term.json", expect=1)
    assert "can reach students" in course.autograder("mark", "--output=source/ps1", expect=2)
    assert "file's name" in course.autograder("mark", "--markers=../ann", expect=2)


def test_a_plain_course_with_a_task_cell(tmp_path, desk):
    def task(first, second):
        scheme = f"- ({first} points) Has axes.\n- ({second} points) Has a title."
        text = f"Plot it.\n=== BEGIN MARK SCHEME ===\n{scheme}\n=== END MARK SCHEME ==="
        return [cell(text, "plot", "markdown", task=True, locked=True, points=3)]

    course = Sample.plain(tmp_path / "plain", task(1, 2))
    course.submit("s1", course.work({}).add("print('my' + 'plot')", "plot"))
    course.autograder("grade")
    course.autograder("mark", "--markers=ann")
    assert desk.open(course).text("#task") == "Plot it." and "myplot" in desk.text("#answer")
    saved = desk.press("2").save()
    # The rubric changes while the file is on its way.
    course.write_master(task(0.5, 2.5))
    course.autograder("mark", "--read", saved)
    assert course.scores() == {"s1": 2.5}
    course.write_master(task(0.5, 2))
    assert "'plot' adds up to 2.5, not its 3 points" in course.autograder("verify", expect=1)


def test_a_group_has_one_mark_wherever_it_is_changed(course, desk, tmp_path):
    def make_group(*members):
        (course.root / "pairs.csv").write_text("id,Group\n" + "".join(f"{each},Red\n" for each in members))
        course.autograder("roster", "pairs.csv", "--groups", "ps1")
        course.autograder("grade", expect=1)

    def afresh():
        shutil.copy(tmp_path / "marked.db", course.root / "gradebook.db")

    def enter(student, **columns):
        with course.gradebook() as book:
            for column, value in columns.items():
                find = book.find_comment if column == "manual_comment" else book.find_grade
                setattr(find("proof", "ps1", "ps1", student), column, value)
        settle(Assignment(Course(course.root), "ps1"))
        return [course.marks().get(member) for member in members]

    members = ["quill7", "new4", "late5"]
    make_group(*members[:2])
    course.autograder("mark", "--markers=ann")
    desk.open(course).go_to("By [name]").page.keyboard.type("1cThin.")
    course.autograder("mark", "--read", desk.save())
    # One who joins after the marking gets the items too.
    make_group(*members)
    course.autograder("feedback", "--student=late5")
    assert course.marks() == dict.fromkeys(members, 2) and "Checks the base case" in course.page("late5")
    shutil.copy(course.root / "gradebook.db", tmp_path / "marked.db")

    assert enter("new4", manual_score=3) == [3, 3, 3]
    # A second change, for another member, is theirs alone, even if it restores the page's mark.
    assert enter("quill7", manual_score=2)[:2] == [2, 3]
    assert enter("new4", manual_score=4)[:2] == [2, 4]
    afresh()
    assert enter("quill7", manual_score=None) == [None, None, None]
    afresh()
    enter("new4", extra_credit=1, manual_comment="Better than it looks.")
    assert [course.scores()[member] for member in members] == [5, 5, 5]
    assert {comment(course, member) for member in members} == {"Better than it looks."}
    afresh()
    enter("quill7", manual_comment="")
    assert not any(comment(course, member) for member in members)
    afresh()
    course.change_rubric([f"(1 point) {BASE}", f"(2 points) {HYPOTHESIS}", f"(1 point) {STEP}"])
    assert enter("quill7") == [1, 1, 1]
    assert enter("quill7", manual_score=3.5) == [3.5, 3.5, 3.5]

    # A second look that leaves the score as it is settles it for all.
    afresh()
    course.change_rubric(
        [f"(2 points) {BASE}", f"(1 point) {STEP}", "(0.5 points) Draws.", "(0.5 points) Ends."]
    )
    assert course.grades()["quill7"]["status"] == "needs_marking"
    enter("new4", needs_manual_grade=False)
    assert {course.grades()[member]["status"] for member in members} == {"graded"}
