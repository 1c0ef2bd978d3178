"""Hand marks while the course and the work change. No notebook is run: the results are made up."""

import random

import msgspec
import pytest
from support import Sample, answer, asserts, cell

from autograder.course.assignment import Assignment
from autograder.course.course import Course
from autograder.course.groups import Listed, save_listed
from autograder.gradebook import standing
from autograder.gradebook.database import open_gradebook
from autograder.gradebook.ledger import record
from autograder.gradebook.structure import save_assignment
from autograder.grading.result import NotebookResult, QuestionResult, Result
from autograder.marking import showing
from autograder.marking.answers import Answer, answers_of, read_rows
from autograder.marking.entering import enter_marks
from autograder.marking.handing_out import hand_out
from autograder.marking.marksfile import MarksFile, PageRubric, Sent, read_marks

HALVES = ["States the definition.", "Concludes that it is even."]
QUARTERS = [*HALVES, "Draws a picture.", "Names the theorem."]


class Term(Sample):
    """Ada and Bo are a group. In each notebook `proof` has items, `why` a number, and `t1` a doubted score."""

    def __init__(self, root):
        super().__init__(root)
        (root / "nbgrader_config.py").touch()
        self.notebooks, self.items, self.written = {"ps1": "one"}, HALVES, 2
        self.points, self.skipped, self.is_readable = None, False, True
        self.answers, self.share, self.clock, self.results = "first", 0.5, 0, {}
        self.load()
        save_listed(self.now.course, "ps1", Listed(dict.fromkeys(["ada", "bo"], "pair")))

    def load(self):
        scheme = "".join(f"\n- ({self.written / len(self.items)} points) {item}" for item in self.items)
        written = {"kind": "markdown", "grade": True, "solution": True, "points": self.written}
        for path in self.root.glob("source/ps1/*"):
            path.unlink()
        for name, topic in self.notebooks.items():
            # A topic with an underscore gives its notebook ids of its own.
            own = topic if topic.startswith("_") else ""
            cells = [
                cell(f"## {topic}", kind="markdown"),
                answer(f"a1{own}", "def double(x):", "return 2 * x"),
                asserts(f"t1{own}", self.written, f"assert double(2) == 4, '{topic}'"),
                cell("## Prove", kind="markdown"),
                cell(f"So.\n\n**Mark scheme.**\n{scheme}", f"proof{own}", **written),
                cell("## Say why", kind="markdown"),
                cell("Because.", f"why{own}", **written),
            ]
            self.write_master(cells, name)
        settings = "skip: {ps1: [proof, why]}\n" if self.skipped else ""
        if self.points is not None:
            settings += f"points: {{ps1: {dict.fromkeys(['t1', 'proof', 'why'], self.points)}}}"
        (self.root / "course.yaml").write_text(settings)
        self.now = Assignment(Course(self.root), "ps1")

    def build(self, **changes):
        vars(self).update(changes)
        self.load()
        with open_gradebook(self.now.course) as session:
            save_assignment(session, self.now)

    def grade(self, **changes):
        vars(self).update(changes)
        self.load()
        questions = [
            QuestionResult(q.id, q.notebook, q.title, q.points, by_hand=True, answer=self.answers)
            for q in self.now.questions
        ]
        for test in (question for question in questions if question.id.startswith("t1")):
            test.by_hand, test.score, test.doubt = False, round(self.share * test.max_score, 6), "Why?"
        for student in ("ada", "bo"):
            self.folder("submitted", student).mkdir(parents=True, exist_ok=True)
            (self.folder("submitted", student) / "work.txt").write_text(self.answers)
            result = self.results[student] = Result(student, "ps1", "any", "unreadable")
            if self.is_readable:
                result.status, result.questions = "needs_marking", questions
                result.notebooks = [NotebookResult(name, name) for name in self.notebooks]
        record(self.now, list(self.results.values()))
        return self.final()

    def final(self):
        """Each final score, by student, notebook and question."""
        return {
            (each.student, mark.result.notebook, mark.result.id): mark.score
            for each in standing.settle(self.now)
            for mark in each.marks
            if not mark.pending
        }

    def stored(self):
        standings = standing.settle(self.now)
        with open_gradebook(self.now.course) as session:
            return answers_of(self.now, standings, read_rows(session, self.now))

    def marked_page(self, share=1, marker="ann", notebook=None):
        self.clock += 1
        rubrics, marks = {}, []
        for each in self.stored():
            if notebook in (None, each.question.notebook):
                name = each.question.id
                rubric = rubrics[name] = PageRubric.of(self.now, each.question)
                chosen = tuple(range(int(share * len(rubric.items))))
                number = None if rubric.items else share * rubric.max_score
                work, knew = each.work(self.written), each.entered.token
                marks.append(Sent(each.code, work, knew, name, chosen, number, "", self.clock, True))
        return MarksFile("ps1", marker, rubrics, marks)

    def hand_out(self):
        (self.root / "marking").mkdir(exist_ok=True)
        return hand_out(self.now, ["ann"], self.root / "marking", names=False)

    def read(self, *files):
        return enter_marks(self.now, files, overrule=False).concerns

    def type_in(self, share):
        for question in self.now.questions:
            for student in ("ada", "bo"):
                self.mark(student, question.id, share * question.points)


@pytest.fixture
def term(tmp_path, monkeypatch):
    term = Term(tmp_path)
    monkeypatch.setattr(standing, "_current_result", lambda _, student: term.results[student])
    monkeypatch.setattr(Answer, "cells", ([], []))
    monkeypatch.setattr(showing, "_attached", lambda *_: [])
    term.grade()
    return term


def everywhere(score, notebook="ps1", own=""):
    return {(who, notebook, name + own): score for who in ("ada", "bo") for name in ("t1", "proof", "why")}


def test_a_second_look_outlasts_changes_of_points_and_rubric(term):
    term.read(term.marked_page())
    assert term.grade(answers="No idea.") == {}
    for change in ({"points": 4}, {"points": 1}, {"skipped": True}, {"skipped": False}, {"written": 4}):
        assert term.grade(**change) == {}
    term.type_in(1)
    assert term.grade(points=0.5) == everywhere(0.5)


@pytest.mark.parametrize("share", [0, 1])
def test_a_mark_from_a_page_keeps_its_share_and_its_marker(term, share):
    term.read(term.marked_page(share))
    assert term.grade(points=4) == everywhere(4 * share)
    assert {each.entered.marker for each in term.stored()} == {"ann"}


def test_an_old_mark_that_is_confirmed_in_formgrader_follows_the_points(term):
    term.read(term.marked_page())
    term.grade(answers="As good.")
    term.type_in(1)
    assert term.grade(points=1) == everywhere(1)


def test_a_replaced_mark_does_not_return_when_new_points_give_its_score(term):
    term.read(term.marked_page())
    term.type_in(0.5)
    assert term.grade(points=4) == everywhere(2)


@pytest.mark.parametrize("changes", [("answers", "points"), ("points", "answers")])
def test_a_time_at_no_points_gives_no_old_mark_to_new_work(term, changes):
    term.type_in(1)
    for name in changes:
        term.grade(**{name: {"answers": "No idea.", "points": 0}[name]})
    term.type_in(0)
    assert not any(term.grade(points=2).values())


def test_a_mark_is_not_scaled_from_points_that_it_was_never_out_of(term):
    term.type_in(1)
    term.build(written=4)
    assert term.grade(points=2) == everywhere(2)


def test_a_new_item_still_needs_judging_after_the_work_was_unreadable(term):
    term.read(term.marked_page())
    term.grade(items=QUARTERS)
    term.grade(is_readable=False)
    assert ("ada", "ps1", "proof") not in term.grade(is_readable=True)


def test_undoing_new_points_does_not_confirm_a_new_automatic_score(term):
    term.read(term.marked_page(0.5))
    term.grade(written=4)
    assert ("ada", "ps1", "t1") not in term.grade(written=2, share=1)


def test_new_points_settle_no_dispute(term):
    disputes = term.read(term.marked_page(1), term.marked_page(0.5, "cy"))
    term.grade(points=4)
    assert len(term.read()) == len(disputes)
    assert "4 from ann stands; 1 out of 2 from cy" in term.read()[0]


@pytest.mark.parametrize("automatic", [0, 1 / 3])
@pytest.mark.parametrize("points", [(None, 4, 1), (4, None, 3), (3, 5, 0)])
def test_a_mark_keeps_its_share_whenever_it_is_read(term, points, automatic):
    on_the_page, on_reading, later = points
    term.grade(points=on_the_page, share=automatic)
    file = term.marked_page(0.5)
    term.grade(points=on_reading)
    assert term.read(file) == []
    assert term.final() == everywhere((on_reading or 2) / 2)
    assert term.grade(points=later) == everywhere(later / 2)
    assert term.grade(points=8) == everywhere(4)


def test_marks_that_are_read_at_no_points_keep_their_shares_and_disputes(term):
    term.grade(share=0)
    term.read(term.marked_page(1))
    correction = term.marked_page(0.5)
    same, other = term.marked_page(0.5, "cy"), term.marked_page(1, "di")
    term.grade(points=0)
    assert term.read(correction, same) == []
    assert sum("from di" in concern for concern in term.read(other)) == 6
    assert term.grade(points=4) == everywhere(2)


def test_marks_agree_or_differ_by_their_shares(term):
    first, same, other = term.marked_page(0.5), term.marked_page(0.5, "cy"), term.marked_page(1, "di")
    term.read(first)
    term.grade(points=4)
    assert term.read(same) == []
    assert "2 from ann stands; 4 from di" in term.read(other)[0]
    enter_marks(term.now, [other], overrule=True)
    assert term.final() == everywhere(4)


def test_a_page_still_corrects_the_typed_score_that_it_showed(term):
    term.type_in(1)
    file = term.marked_page(0.5)
    term.grade(points=4)
    assert term.read(file) == []
    assert term.final() == everywhere(2)


def test_a_file_that_does_not_state_the_masters_points_keeps_its_share(term):
    content = msgspec.to_builtins(term.marked_page(0.5))
    for rubric in content["rubrics"].values():
        del rubric["written_points"]
    term.grade(points=4)
    assert term.read(msgspec.convert(content, MarksFile)) == []
    assert term.final() == everywhere(2)


@pytest.mark.parametrize("way", ["read before", "read after", "formgrader"])
def test_after_new_points_in_the_master_a_mark_says_what_it_was_out_of(term, desk, way):
    file = term.marked_page(0.5)
    if way == "formgrader":
        term.type_in(0.5)
    elif way == "read before":
        term.read(file)
    term.grade(written=4)
    if way == "read after":
        assert "ada: t1: 1 out of 2 from ann needs a second look" in term.read(file)[0]
    assert not {"t1", "why"} & {name for _, _, name in term.grade(points=8)}
    term.hand_out()
    assert "The gradebook has 1 out of 2 from" in desk.open(term).text("#notes")
    assert desk.text("#offer") == "Accept 4 and go on"
    notes = enter_marks(term.now, [read_marks(desk.press("a").save())], overrule=False).notes
    assert "t1: 4 from ann replaces 1 out of 2 from" in notes[0]


@pytest.mark.parametrize(("change", "shown"), [({"points": 4}, "3"), ({"written": 4}, "–")])
def test_a_mark_that_is_still_in_the_browser_follows_the_points(term, desk, change, shown):
    term.grade(share=0)
    term.hand_out()
    desk.open(term).press("s", "1", ".", "5", "Enter")
    term.grade(**change)
    term.hand_out()
    assert desk.open(term).go_to("Why?", "one").text("#score") == shown
    assert "1.5 out of 2" in desk.text("#notes")
    term.read(read_marks(desk.press("c", "!").save()))
    assert term.final().get(("ada", "ps1", "t1")) == (3 if "points" in change else None)


def test_work_that_waits_for_grading_is_not_counted_as_marked(term):
    file = term.marked_page()
    term.results = dict.fromkeys(term.results)
    summary = enter_marks(term.now, [file], overrule=False).summary
    assert summary.endswith("0 known already, 6 not entered; 2 submissions to grade first")
    assert term.hand_out().lines[0] == "ps1: 2 submissions to grade first"


@pytest.mark.parametrize("seed", [4, 5])
def test_in_any_order_a_final_score_is_the_share_that_a_marker_gave_that_work(term, seed):
    choose = random.Random(seed).choice
    options = {
        "answers": ["first", "second", "third"],
        "points": [None, 0, 1, 2, 4],
        "written": [2, 4],
        "items": [HALVES, HALVES[::-1], QUARTERS],
        "skipped": [False, False, True],
        "is_readable": [True, True, False],
    }
    # By work and question. An earlier mark may rightly return with its work.
    given, steps = {("first", name): {1} for name in ("t1", "proof", "why")}, []
    term.read(term.marked_page())
    for _ in range(30):
        step = choose([*options, "points", "points", "page", "formgrader", "build"])
        if step in options:
            steps.append({step: choose(options[step])})
            term.grade(**steps[-1])
        elif step == "build":
            name = choose(["points", "written"])
            steps.append(("build", {name: choose(options[name])}, {"points": choose(options["points"])}))
            term.build(**steps[-1][1])
            term.grade(**steps[-1][2])
        elif term.is_readable:
            steps.append((step, share := choose([0, 0.5, 1])))
            term.read(term.marked_page(share)) if step == "page" else term.type_in(share)
            for question in term.now.questions:
                # A mark out of nothing says nothing, so an earlier one for this work still holds.
                earlier = set() if question.points else given.get((term.answers, question.id), set())
                given[term.answers, question.id] = {share} | earlier
        points = {question.id: question.points for question in term.now.questions}
        for (_, _, name), score in term.final().items():
            shares = given.get((term.answers, name), set())
            if name == "proof" and 0.5 in shares:
                # Two items of four may have become any number of two.
                shares = shares | {0, 0.25, 1}
            assert score in {share * points[name] for share in shares}, (name, steps)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"p1": "_a", "p2": "_b"}, {"z": "_a", "y": "_b"}),
        ({"p1": "_a", "p2": "_b"}, {"p2": "_a", "p1": "_b"}),
        ({"p1": "_a", "p2": "_b"}, {"p2": "_a", "p3": "_b", "p1": "_new"}),
        ({"p1": "_a", "p2": "_b", "p3": "_gone"}, {"p3": "_a", "p2": "_b"}),
        ({"p1": "a", "p2": "b"}, {"z": "a", "y": "b"}),
        ({"p1": "a", "p2": "b"}, {"p2": "a", "p3": "b"}),
        ({"p1": "a", "p2": "b"}, {"p2": "a", "p1": "b"}),
    ],
)
def test_renamed_notebooks_keep_their_marks_and_those_that_are_still_out(term, before, after):
    term.grade(notebooks=before)
    term.read(term.marked_page(1, notebook="p1"))
    still_out = term.marked_page(0.5, notebook="p2")
    term.grade(notebooks=after)
    assert term.read(still_out) == []
    (first, one), (second, two), *_ = after.items()
    own = [topic if topic.startswith("_") else "" for topic in (one, two)]
    assert term.final() == everywhere(2, first, own[0]) | everywhere(1, second, own[1])
    assert term.grade(notebooks=before) == everywhere(2, "p1", own[0]) | everywhere(1, "p2", own[1])


def test_notebooks_that_cannot_be_told_apart_are_not_guessed_at(term, capsys):
    term.grade(notebooks={"p1": "same", "p2": "same"})
    term.read(term.marked_page(notebook="p1"))
    assert term.grade(notebooks={"y": "same", "z": "same"}) == {}
    assert "no notebook was recognised as p1.ipynb" in capsys.readouterr().err
    assert term.grade(notebooks={"p1": "same", "p2": "same"}) == everywhere(2, "p1")
