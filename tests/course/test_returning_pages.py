"""`nbgrader release_feedback` releases the pages that a student can fetch, and names the others."""

import re
import shutil
import zipfile

from support import CONFIGURED, Sample


def test_only_work_that_came_through_the_exchange_is_released(tmp_path):
    (exchange := tmp_path / "exchange").mkdir()
    config = f"c.CourseDirectory.course_id = 'c'\nc.Exchange.root = {str(exchange)!r}\n{CONFIGURED}"
    course = Sample.plain(tmp_path / "course", config=config)
    for student in ("sender", "twice", "partner", "replaced"):
        sent = course.submit(
            student, course.work({}) if student in ("partner", "replaced") else course.work()
        )
        stamp = (sent.parent / "timestamp.txt").read_text()
        (exchange / "c/inbound").mkdir(parents=True, exist_ok=True)
        shutil.move(sent.parent, exchange / "c/inbound" / f"{student}+ps1+{stamp}+x")
    course.nbgrader("collect", "ps1")
    ids = {"imported": 1001, "twice": 1002, "replaced": 1003}
    rows = [f"{student},{number}," for student, number in ids.items()]
    rows += [f"{student},,Red" for student in ("sender", "partner", "idle")]
    (course.root / "class.csv").write_text("\n".join(["id,lms_user_id,Group", *rows]))
    course.autograder("roster", "class.csv", "--groups", "ps1")
    with zipfile.ZipFile(course.root / "download.zip", "w") as download:
        for student, number in ids.items():
            download.writestr(f"{student}_{number}_9{number}_ps1.ipynb", course.work().text())
    course.autograder("import", "download.zip", "--assignment=ps1", "--force")
    course.autograder("grade", "--jobs=1", expect=None)
    course.autograder("feedback")

    said = course.nbgrader("release_feedback", "ps1")
    assert set(re.findall(r"(\w+)'s work did not come through", said)) == {"imported", "replaced", "idle"}
    assert set(re.findall(r"feedback for student '(\w+)'", said)) == {"sender", "twice", "partner"}
    assert len(list(exchange.rglob("*.html"))) == 3
