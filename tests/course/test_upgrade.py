"""A course as release 0.1.0 left it: the warm-up, graded and partly marked, for five simulated students.

The archive was written by that release and must never be made again with a later one. `grades.json` is its export.
"""

import json
import shutil
from pathlib import Path

from support import Sample


def test_it_opens_whole_and_regrades_to_the_same_scores(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("stored_by_0.1.0.zip"), tmp_path)
    course = Sample(tmp_path, "warmup", "assignments")
    then = {row["student"]: row for row in json.loads((tmp_path / "grades.json").read_text())}
    assert [row["status"] for row in then.values()] == [*["graded"] * 2, *["needs_marking"] * 2, "unreadable"]
    assert course.grades() == then

    said = course.autograder("grade", expect=1)
    assert "5 run" in said and "moved" not in said and "cy needs attention" in said
    assert course.grades() == then
    course.autograder("feedback")
    assert "Say why." in course.page("ann")
