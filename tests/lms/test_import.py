import io
import stat
import zipfile

import pytest

from autograder.lms import archive

ROSTER = (
    "id,first_name,last_name,email\nada_l,Ada,Lovelace,ada@example.edu\njose,José,Núñez,jose@example.edu\n"
)
BRIGHTSPACE = "71-900 - Ada Lovelace - Jan {}, 2027 {}"


def work(text, time=""):
    return {"warmup.ipynb": text, "timestamp.txt": time and f"{time}:00.000000 UTC"}


@pytest.mark.parametrize(
    ("files", "key", "time"),
    [
        ({"lovelaceada_71_20_warmup-1.ipynb": "new", "lovelaceada_71_3_warmup.ipynb": "old"}, "71", ""),
        ({"all/lovelaceada_LATE_71_3_warmup.ipynb": "new", "__MACOSX/._x": ""}, "71", ""),
        ({"Ada Lovelace_71_assignsubmission_file_/warmup.ipynb": "new"}, "71", ""),
        ({"Ada Lovelace_71_assignsubmission_file/warmup.ipynb": "new"}, "71", ""),
        ({"Ada Lovelace_71_assignsubmission_file_warmup.ipynb": "new"}, "71", ""),
        (
            {
                "HW_1_2_ada_l_attempt_2027-01-15-23-30-00_warmup.ipynb": "new",
                "HW_1_2_ada_l_attempt_2027-01-15-23-30-00.txt": "Name: Ada Lovelace (ada_l)\r\n",
                "HW_1_2_ada_l_attempt_2027-01-09-10-00-00_warmup.ipynb": "old",
            },
            "ada_l",
            "2027-01-16 04:30",
        ),
        (
            {
                BRIGHTSPACE.format(15, "1130 PM/warmup.ipynb"): "new",
                BRIGHTSPACE.format(9, "926 AM/warmup.ipynb"): "old",
                "index.html": "",
            },
            "71",
            "2027-01-16 04:30",
        ),
    ],
)
@pytest.mark.parametrize("roster", [False, True])
def test_latest_attempt_is_placed(desk, files, key, time, roster):
    desk.configure("timezone: America/New_York")
    if roster:
        desk.roster(ROSTER)
    assert desk.load(files) == 0, desk.out + desk.err
    assert desk.submitted() == {"ada_l" if roster else key: work("new", time)}


def test_importing_twice_touches_nothing(desk):
    def snapshot():
        files = (path for path in desk.root.glob("submitted/**/*") if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}

    desk.load(files := {"a_1_2_warmup.ipynb": "x", "b_LATE_3_4_warmup.ipynb": "y"})
    before = snapshot()
    assert desk.load(files) == 0
    assert snapshot() == before
    assert "2 unchanged" in desk.out and "LATE" in desk.out


def test_strangers_namesakes_and_strays_are_listed(desk):
    desk.roster(ROSTER + "ada2,Ada,Lovelace,other@example.edu\n")
    names = ("Ada Lovelace_1", "Jose Nunez_2", "Eve Unknown_3")
    files = {f"{name}_assignsubmission_file/warmup.ipynb": name for name in names}
    assert desk.load(files | {"notes.txt": ""}) == 1
    assert list(desk.submitted()) == ["jose"]
    for words in ("any of ada_l, ada2", "Eve Unknown (3): not on the roster", "notes.txt"):
        assert words in desk.out
    sheet = "Identifier,Full name,Email address,Last modified (submission)\n"
    sheet += 'Participant 1,Ada Lovelace,other@example.edu,"Friday, 15 January 2027, 3:05 PM"\n'
    desk.load(files, "--worksheet", desk.write("sheet.csv", sheet))
    assert desk.submitted()["ada2"] == work("Ada Lovelace_1", "2027-01-15 15:05")


def test_two_people_never_share_a_folder(desk):
    desk.roster(ROSTER)
    assert desk.load({"lovelaceada_1_2_warmup.ipynb": "a", "lovelaceada_3_4_warmup.ipynb": "b"}) == 1
    assert desk.submitted() == {}


def test_student_number_is_not_taken_for_a_canvas_id(desk):
    desk.roster(ROSTER + "71,Grace,Hopper,\n")
    assert desk.load({"lovelaceada_71_2_warmup.ipynb": "a"}) == 1
    assert desk.submitted() == {}


def test_only_a_newer_attempt_replaces_and_the_old_one_is_kept(desk):
    desk.load(first := {"a_1_10_warmup.ipynb": "first"})
    assert desk.load({"a_1_20_warmup-1.ipynb": "second"}) == 0
    assert (desk.root / "submitted/.imports/replaced/warmup/1/1/warmup.ipynb").read_text() == "first"
    assert desk.load(first) == 1
    assert "newer attempt" in desk.out
    assert desk.submitted() == {"1": work("second")}


def test_collected_and_repaired_work_is_kept_unless_forced(desk):
    desk.load({"a_1_10_warmup.ipynb": "broken"})
    for student in "12":
        desk.folder(student).mkdir(parents=True, exist_ok=True)
        (desk.folder(student) / "warmup.ipynb").write_text("by hand")
    assert desk.load({"a_1_10_warmup.ipynb": "broken"}) == 0
    assert desk.load(newer := {"a_1_20_warmup.ipynb": "new", "b_2_21_warmup.ipynb": "new"}) == 1
    assert [files["warmup.ipynb"] for files in desk.submitted().values()] == ["by hand"] * 2
    assert desk.load(newer, "--force") == 0
    assert desk.submitted() == {"1": work("new"), "2": work("new")}


def test_a_students_zip_is_opened_but_cannot_set_the_time(desk):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as inner:
        inner.writestr("warmup.ipynb", "inside")
        inner.writestr("timestamp.txt", "2001-01-01 00:00:00 UTC")
    assert desk.load({"a_1_2_work.zip": packed.getvalue(), "b_3_4_work.zip": "damaged"}) == 1
    assert desk.submitted() == {"1": work("inside")}


def link():
    entry = zipfile.ZipInfo("b_3_4_link")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("../b_3_4_x", 1, "outside"),
        ("..\\b_3_4_x", 1, "outside"),
        (link(), 1, "link"),
        ("b_3_4_x", 5000, "too large"),
    ],
)
def test_unsafe_archive_is_refused_whole(desk, monkeypatch, name, size, cause):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    assert desk.load({"a_1_2_warmup.ipynb": "x", name: "0" * size}) == 2
    assert cause in desk.err
    assert desk.submitted() == {}


def test_a_prefix_cannot_hide_an_escape(desk):
    assert desk.load({"A_1_assignsubmission_file_../x": "x"}) == 1
    assert "outside" in desk.out
    assert desk.submitted() == {}


def test_unknown_layout_is_named(desk):
    assert desk.load({"warmup.ipynb": "x"}) == 2
    assert "'warmup.ipynb' is not named as in a download" in desk.err


def test_times_in_the_zone_of_their_own_column(desk):
    desk.configure("timezone: America/New_York\n")
    files = {f"x_{key}_9{key}_warmup.ipynb": "x" for key in "123"}
    text = "student,submitted,Time zone\n1,2027-01-17 14:00,UTC\n2,2027-01-17 15:00,+01:00\n3,2027-01-17 09:00,\n"
    assert desk.load(files, "--times", desk.write("times.csv", text)) == 0, desk.err
    assert {each["timestamp.txt"][:16] for each in desk.submitted().values()} == {"2027-01-17 14:00"}
    assert desk.load(files, "--times", desk.write("times.csv", text.replace("UTC", "5"))) == 2


def test_a_download_that_was_zipped_again_from_a_windows_folder(desk):
    names = ("Ada Byron_5_assignsubmission_file/warmup.ipynb", "desktop.ini")
    assert desk.load({f"Downloads/week 1/{name}": "x" for name in names}) == 0, desk.out
    assert desk.submitted() == {"5": {"warmup.ipynb": "x", "timestamp.txt": ""}}
