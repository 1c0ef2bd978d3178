"""Several uploads by one student: each file is placed, or named."""

import io
import zipfile

import pytest

FIRST, SECOND = (f"71-900 - Ada Lovelace - Jan 17, 2027 {time} AM/" for time in ("900", "903"))
BLACKBOARD = "HW_71_attempt_2027-01-17-09-0{}-00"


@pytest.mark.parametrize(
    ("sent", "placed", "said"),
    [
        (
            {"a_71_3_warmup.ipynb": "automatic", "a_71_4_warmup-1.ipynb": "blank"},
            {"warmup.ipynb": "blank", "warmup.earlier1.ipynb": "automatic"},
            "warmup.ipynb was kept",
        ),
        (
            {"a_71_3_warmup.ipynb": "blank", "a_71_4_warmup-1.ipynb": "automatic"},
            {"warmup.ipynb": "automatic"},
            "warmup.ipynb was left out",
        ),
        ({"a_71_3_part-1.py": "1", "a_71_4_part-2.py": "2"}, {"part-1.py": "1", "part-2.py": "2"}, ""),
        (
            {"a_71_3_utils.py": "1", "a_71_4_utils-1.py": "2"},
            {"utils.earlier1.py": "1", "utils.py": "2"},
            "as utils.earlier1.py",
        ),
        (
            {FIRST + "warmup.ipynb": "automatic", SECOND + "proof.pdf": "p"},
            {"warmup.ipynb": "automatic", "proof.pdf": "p"},
            "warmup.ipynb was kept",
        ),
        (
            {FIRST + "draft.ipynb": "automatic", FIRST + "proof.pdf": "p", SECOND + "final.ipynb": "written"},
            {"final.ipynb": "written", "proof.pdf": "p"},
            "draft.ipynb was left out",
        ),
        (
            {FIRST + "warmup.ipynb": "automatic", SECOND + "warmup.ipynb": "{"},
            {"warmup.earlier1.ipynb": "automatic", "warmup.ipynb": "{"},
            "was kept",
        ),
        (
            {FIRST + "work.zip": "damaged", SECOND + "warmup.ipynb": "written"},
            {"warmup.ipynb": "written"},
            "work.zip is not a whole zip",
        ),
        ({FIRST + "a/b.txt": "1", SECOND + "a": "2"}, {"b.txt": "1", "a": "2"}, "as b.txt"),
        (
            {
                BLACKBOARD.format(0) + "_warmup.ipynb": "written",
                BLACKBOARD.format(3) + ".txt": "Name: A (71)",
            },
            {"warmup.ipynb": "written"},
            "",
        ),
    ],
)
def test_no_file_goes_without_a_word(desk, notebooks, sent, placed, said):
    assert desk.load({name: notebooks.get(text, text) for name, text in sent.items()}) == 0, desk.out
    files = desk.submitted()["71"]
    del files["timestamp.txt"]
    assert files == {name: notebooks.get(text, text) for name, text in placed.items()}
    assert said in desk.out


def test_a_later_blank_does_not_cost_the_marks(desk, notebooks):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as inner:
        inner.writestr("warmup.ipynb", notebooks["automatic"])
    desk.load({FIRST + "work.zip": packed.getvalue(), SECOND + "warmup.ipynb": notebooks["blank"]})
    assert desk.submitted()["71"]["timestamp.txt"].startswith("2027-01-17 09:03")
    desk.grade()
    assert desk.records()["71"]["score"] == 5
    desk.load({SECOND.replace("903", "905") + "warmup.ipynb": notebooks["blank"]})
    assert "has answers in warmup.ipynb, and this has none" in desk.out
