"""Moodle's grading worksheet, in and out."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.common.errors import UserError
from autograder.lms.matching import Directory
from autograder.lms.roster import Person
from autograder.lms.tables import fill_in, read_table
from autograder.lms.worksheet import grade_columns, read_worksheet

PEOPLE = [
    Person("ada", "Ada", "Lovelace", "ada@example.edu"),
    Person("ada2", "Ada", "Lovelace", "other@example.edu"),
    Person("B77@login.example.edu"),
]


@pytest.mark.parametrize(
    ("headings", "cells", "student"),
    [
        ("Full name,Username,Email address", "Ada Lovelace,a1@example.edu,ada@example.edu", "ada"),
        ("Nom,Utilisateur,Courriel", "Ada Lovelace,a1@example.edu,other@example.edu", "ada2"),
        ("Full name,Username,Email address", "Bo Baker,b77@login.example.edu,bo@example.edu", PEOPLE[2].id),
        ("Full name,Username,Email address", "Ada Lovelace,ada2,new@example.edu", "ada2"),
        ("Full name,Username,Email address", "Ada Stone,ada,stone@example.edu", None),
        ("Full name,Status,Feedback comments", "Cy Cole,x,ada@example.edu", None),
    ],
)
def test_a_row_finds_its_student(tmp_path, headings, cells, student):
    (path := tmp_path / "sheet.csv").write_text(f"Identifier,{headings}\nParticipant 5,{cells}\n")
    (row,) = read_worksheet(path)[1]
    assert Directory(PEOPLE).match("Moodle", row.key, row.clues) == student


def test_a_maximum_that_may_be_in_thousands(tmp_path):
    def columns(maximum, heading="Maximum grade"):
        text = f'Identifier,Name,Status,Grade,{heading}\nParticipant 5,Ada,x,,"{maximum}"\n'
        (path := tmp_path / "sheet.csv").write_text(text)
        return grade_columns(read_worksheet(path)[0], None)

    assert {columns(each) for each in ("1000", "10,00", "100,000", "10.000")} == {(3, 4)}
    for maximum, heading in (
        ("1,000", "Maximum grade"),
        ("1,000.00", "Maximum grade"),
        ("1.000", "Bestwertung"),
    ):
        with pytest.raises(UserError, match=f"'{maximum}' may have a sign"):
            columns(maximum, heading)


def test_only_our_grades_change_and_drafts_are_listed(desk, notebooks):
    sheet = (
        '\ufeffIdentifier,"Full name",Status,Grade,"Maximum grade","Feedback comments"\n'
        '"Participant 5","Ada Lovelace","Draft (not submitted) - 2 days late",{},6.00,"- ask, ""why"" "\n'
        '"Participant 6","Bo Baker","No submission",3.00,6.00," +1 for the talk\r\nand =2 "'
    )
    (path := desk.root / "sheet.csv").write_bytes(sheet.format("").encode())
    desk.load(
        {"Ada Lovelace_5_assignsubmission_file/warmup.ipynb": notebooks["automatic"]}, "--worksheet", path
    )
    assert "Drafts, which were never submitted but will be graded: 5." in desk.out
    desk.grade()
    assert desk.run("export", "--format=moodle", "--worksheet", path, "--output", desk.root / "out.csv") == 0
    assert (desk.root / "out.csv").read_bytes() == sheet.format(5).encode()
    assert "5: the score is for a draft" in desk.err


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text(',"\r\n+;a\u2028', max_size=5), min_size=3, max_size=3),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.sampled_from(",;"),
)
def test_filling_a_cell_leaves_the_others(tmp_path_factory, cells, quoting, delimiter):
    writer = csv.writer(out := io.StringIO(), quoting=quoting, delimiter=delimiter)
    writer.writerows(rows := [list("wxyz"), ["1", *cells], ["2", *cells]])
    (path := tmp_path_factory.getbasetemp() / "filled.csv").write_bytes(out.getvalue().encode())
    table = read_table(path, lambda found: found == rows[0], "")
    rows[1][2] = "1,5"
    assert list(csv.reader(io.StringIO(fill_in(table, 2, {min(table.rows): "1,5"}), newline=""))) == rows


ENGLISH = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,Feedback comments"
)
FRENCH = "Identifiant,Nom complet,Courriel,Statut,Note,Note maximale,Modifiable,Commentaires"


def reordered(desk, headings, order):
    rows = [
        headings,
        "Participant 5,Ada Lovelace,ada@example.edu,Draft (not submitted),,6.00,Yes,",
        "Participant 6,Bo Baker,bo@example.edu,Submitted for grading,,6.00,Yes,Draft (the first) was better",
    ]
    return desk.write("sheet.csv", "\n".join(",".join(row.split(",")[int(n)] for n in order) for row in rows))


@pytest.mark.parametrize(
    ("order", "names", "drafts"),
    [
        ("76543210", ("Ada Lovelace", "Bo Baker"), "ada"),
        ("04571263", ("Ada Lovelace", "Bo Baker"), "ada"),
        ("765430", ("Participant", "Participant"), "anon_5"),
    ],
)
def test_columns_in_another_order(desk, notebooks, order, names, drafts):
    desk.roster("id,Name,Email\nada,Ada Lovelace,ada@example.edu\nbo,Bo Baker,bo@example.edu\n")
    folders = [f"{name}_{number}_assignsubmission_file" for number, name in enumerate(names, 5)]
    files = {f"{folder}/warmup.ipynb": notebooks["blank"] for folder in folders}
    sheet = reordered(desk, ENGLISH, order)
    assert desk.load(files, "--worksheet", sheet) == 0, desk.out
    assert f"will be graded: {drafts}." in desk.out
    assert {each.clues.anonymous for each in read_worksheet(sheet)[1]} == {drafts == "anon_5"}


@pytest.mark.parametrize(("order", "advice"), [("76543210", "Moodle's order"), ("01243567", "--column")])
def test_a_grade_is_not_written_by_position_into_another_column(desk, order, advice):
    desk.roster("id,Name,Email\nada,Ada Lovelace,ada@example.edu\n")
    desk.configure("overrides: {warmup: {ada: 3}}")
    export = ("export", "warmup", "--format=moodle", "--worksheet")
    assert desk.run(*export, reordered(desk, FRENCH, "01234567")) == 0 and ",3,6.00," in desk.out
    assert desk.run(*export, reordered(desk, FRENCH, order)) == 2, desk.out
    assert advice in desk.err
