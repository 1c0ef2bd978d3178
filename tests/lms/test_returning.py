"""Feedback that goes back through an LMS. Each name is read here by the rule that the LMS reads it by."""

import ast
import html
import io
import json
import re
import zipfile

import nbformat
import pytest

from autograder.course.origins import Clues, ImportOrigin
from autograder.lms.replies import NoAddress, entries_for

ROSTER = (
    "id,first_name,last_name,email,lms_user_id\n"
    "ada,Ada,Lovelace,ada@example.edu,501\nbo,Bo,Baker,bo@example.edu,502\ncy,Cy,Cole,cy@example.edu,503\n"
    "di,Di,Dunn,di@example.edu,504\ned,Ed,Eck,ed@example.edu,505\nfy,Fy,Fox,fy@example.edu,506\n"
)
GROUPS = "id,lms_user_id,Group\nada,501,Team_1\nbo,502,Team_1\n"


def canvas_reads(name):
    parts = [part for part in name.split("_") if part != "LATE"]
    assert not parts[-1].startswith("link")
    return tuple(parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2])


def moodle_reads(name):
    _, number, kind, plugin, file = name.split("_", 4)
    assert (kind, plugin) == ("assignsubmission", "file") and name[0] not in ".~" and "/" not in name
    return number, file


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def reader(text):
    return re.search(r"Feedback for ([^<&]*)", text)[1]


def origin(lms, key, name="", anonymous=False, **fields):
    return ImportOrigin(lms, key, 900, "", "", None, Clues(name, anonymous=anonymous), **fields)


def test_each_page_goes_to_its_owner_through_the_lms_that_the_work_came_from(desk, notebooks):
    work, target = notebooks["written"], desk.root / "back.zip"
    desk.roster(ROSTER)
    desk.configure("timezone: UTC\ndue: {warmup: 2999-01-01 12:00}\n")
    desk.load({"team_1_502_700_warmup.ipynb": notebooks["blank"]}, "--groups", desk.write("g.csv", GROUPS))
    canvas = {"team_1_LATE_502_900_warmup-1.ipynb": work, "team_1_LATE_502_901_scan.pdf": "x"}
    assert desk.load(canvas | {"colecy_503_902_warmup.ipynb": work}) == 0, desk.out
    assert desk.load({"Di Dunn_12_assignsubmission_file/x_13_assignsubmission_file_.ipynb": work}) == 0
    folders = [f"505-77 - Ed Eck - Jan {day}, 2027 1159 PM/" for day in (9, 10)]
    assert desk.load({f"{folder}warmup.ipynb": work for folder in folders}) == 0, desk.out
    desk.folder("fy").mkdir(parents=True)
    (desk.folder("fy") / "warmup.ipynb").write_text(work)
    desk.grade()

    # Pages with the quiz are on disk, and Cy's cannot be written again.
    desk.run("feedback", "--release-quiz")
    assert "quiz_more_tosses" in (desk.root / "feedback/cy/warmup/warmup.html").read_text()
    (desk.folder("cy") / "more.txt").write_text("changed since grading")
    assert desk.run("feedback", "warmup", "--zip", target) == 1
    assert "release_feedback`: fy." in desk.out
    zips = {path.name: unpacked(path) for path in desk.root.glob("back*.zip")}
    assert not any("quiz_more_tosses" in text for files in zips.values() for text in files.values())
    assert {name: reader(text) for name, text in zips["back.zip"].items()} == {
        f"{folders[1]}warmup-feedback.html": "ed"
    }
    assert {canvas_reads(name): reader(text) for name, text in zips["back-canvas.zip"].items()} == {
        ("502", "900"): "Team_1 (ada, bo)"
    }
    assert {moodle_reads(name): reader(text) for name, text in zips["back-moodle.zip"].items()} == {
        ("12", "warmup-feedback.html"): "di"
    }

    assert desk.run("feedback", "warmup", "--student=ada", "--zip", target) == 0, desk.out
    assert list(map(canvas_reads, unpacked(target))) == [("502", "900")]
    # Canvas would show Bo's own mark to Ada.
    desk.mark("ada", 1)
    desk.mark("bo", 0)
    assert desk.run("feedback", "warmup", "--student=ada", "--zip", desk.root / "new.zip") == 1
    assert "ada, bo: their pages are not the same" in desk.out and not (desk.root / "new.zip").exists()

    download = (desk.root / "download.zip").read_bytes()
    assert desk.run("feedback", "warmup", "--zip", desk.root / "download.zip") == 2
    assert (desk.root / "download.zip").read_bytes() == download


def test_groups_that_the_lms_sees_otherwise(desk):
    """The work is unreadable, which is quick to grade and still has a page."""
    desk.roster(ROSTER)
    red = "Red_7_assignsubmission_file/warmup.ipynb"
    desk.load({"Di Dunn_7_assignsubmission_file/warmup.ipynb": "x"})
    desk.load({red: "first"}, "--groups", desk.write("g.csv", "id,Group\nada,Red\nbo,Red\ncy,Red\n"))
    with zipfile.ZipFile(later := desk.root / "later.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo(red, (2100, 1, 1, 0, 0, 0)), "second")
    desk.run(
        "import", later, "--assignment=warmup", "--groups", desk.write("g.csv", "id,Group\nbo,Red\ncy,Red\n")
    )
    # Members who are graded individually have one upload under each of their names.
    desk.load({"ecked_505_900_warmup.ipynb": "y", "foxfy_506_900_warmup.ipynb": "y"})
    desk.grade()
    assert desk.run("feedback", "warmup", "--zip", desk.root / "back.zip") == 1
    assert "ada: was not placed in Red" in desk.out
    found = {path.name: list(map(reader, unpacked(path).values())) for path in desk.root.glob("back*.zip")}
    assert found == {
        "back.zip": ["ed, fy"],
        "back-moodle.zip": ["di"],
        "back-moodle-groups.zip": ["Red (ada, bo, cy)"],
    }


@pytest.mark.parametrize(
    ("sender", "read"),
    [
        (origin("Canvas", "5", "team_1", reply_to="80_12_a.ipynb"), ("5", "80")),
        (origin("Canvas", "5", "7", reply_to="80_link.ipynb"), ("5", "80")),
        (origin("Canvas", "5", "Anon", reply_to="80_a.IPYNB"), ("5", "80")),
        (origin("Canvas", "5", "x", group="3", group_key="6", reply_to="80_a.zip"), ("6", "80")),
        (origin("Canvas", "anon_12345", anonymous=True, reply_to="80_a.ipynb"), ("12345", "80")),
        (origin("Canvas", "5", "imported by 0.1.0"), ("5", "900")),
    ],
)
def test_canvas_finds_the_right_numbers(sender, read):
    assert list(map(canvas_reads, entries_for(sender, {"one": b"1", "two": b"2"}))) == [read]


@pytest.mark.parametrize("name", ["Ada_9_assignsubmission_file", "~/../x", "", "Zoë 李"])
def test_moodle_finds_the_right_number(name):
    entries = entries_for(origin("Moodle", "5", name), {"one": b"1", "two": b"2"})
    assert list(map(moodle_reads, entries)) == [("5", "one-feedback.html"), ("5", "two-feedback.html")]


def test_canvas_gets_a_file_that_opens_under_the_name_of_the_upload():
    pages = {"one": "<head>'''\"\\n</iframe> é".encode(), "two": b"second"}
    (zipped,) = entries_for(origin("Canvas", "5", reply_to="80_work.zip"), pages).values()
    assert list(unpacked(io.BytesIO(zipped)).values()) == [page.decode() for page in pages.values()]

    (content,) = entries_for(origin("Canvas", "5", reply_to="80_work.ipynb"), pages).values()
    nbformat.validate(json.loads(content))
    shown = []
    for cell in nbformat.reads(content.decode(), 4).cells[1:]:
        frame = ast.literal_eval(ast.parse(cell.source).body[-1].value.args[0])
        shown.append(html.unescape(re.search('srcdoc="([^"]*)"', frame)[1]))
    assert shown == ["<head><base href=\"about:srcdoc\">'''\"\\n</iframe> é", "second"]


@pytest.mark.parametrize(
    "sender",
    [
        origin("Blackboard", "ada"),
        origin("Brightspace", "5"),
        origin("Moodle", "5", group="Default group"),
        origin("Canvas", "5", reply_to="80_scan.pdf"),
    ],
)
def test_no_address_is_guessed(sender):
    with pytest.raises(NoAddress):
        entries_for(sender, {"one": b"1"})
