"""What an instructor's laptop gets from Linux: checkouts with Windows' line ends, and CI's results.

`python from_linux.py FILE.zip` packs it for test_laptop.py on another system.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from autograder.authoring.simulate import SimulatedClass, right_answers, write_notebooks
from autograder.cli import main
from autograder.course.assignment import Assignment
from autograder.course.course import Course


def make(folder):
    course, first_release = folder / "made/course", folder / "made/first_release"
    assert main(["init", str(course)]) == 0
    # Windows sorts these names in another order.
    for name in ("source/warmup/Tosses.csv", "source/warmup/more/coins.csv", "data/all/Z.txt", "data/all/a"):
        write(course / name, b"coin,heads\n1,2\n")
    with (course / "course.yaml").open("a") as settings:
        settings.write("readable: [data/all]\ntimezone: Europe/Paris\ndue: {warmup: 2027-01-15 23:59}\n")
    assert main(["build", f"--course={course}"]) == 0
    hand_in(course)
    shutil.unpack_archive(Path(__file__).parents[1] / "course/stored_by_0.1.0.zip", first_release)
    for original in (course, first_release):
        check_out_for_windows(original, folder / original.name)

    assert main(["grade", f"--course={course}", "--shard=1/1"]) == 0
    shutil.copytree(course / "shards", folder / "results")
    assert main(["merge", f"--course={course}"]) == 0
    main(["export", f"--course={course}", "--format=json", f"--output={folder / 'grades.json'}"])
    shutil.rmtree(folder / "made")


def hand_in(course):
    assignment = Assignment(Course(course), "warmup")
    ada, zoe = (course / "submitted" / student / "warmup" for student in ("ada", "Zoë 李"))
    write_notebooks(assignment, right_answers(assignment), ada)
    write_notebooks(assignment, SimulatedClass(assignment).answers("zoe", 0.3), zoe)
    write(ada / "timestamp.txt", b"2027-01-16 08:00:00.000000 UTC\n")
    write(ada / "Notes/saved on Windows.txt", b"one\r\ntwo\r\n")
    # As `import` stores it on Windows. CI's results have it under its own name.
    write(zoe / "inert-plot%3A%20final%3F.txt", b"one\ntwo\n")
    with zipfile.ZipFile(download := course.parent / "download.zip", "w") as files:
        files.write(ada / "warmup.ipynb", "bo_72_1_warmup.ipynb")
    assert main(["import", str(download), "--assignment=warmup", f"--course={course}"]) == 0


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def check_out_for_windows(original, checkout):
    def git(*arguments):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
        environment = {"PATH": os.environ["PATH"], "HOME": str(original)}
        subprocess.run(command, cwd=original, env=environment, check=True, capture_output=True)

    git("init")
    git("add", "--force", ".")
    git("commit", "--message=The course")
    git("clone", "--config=core.autocrlf=true", ".", checkout)
    shutil.rmtree(checkout / ".git")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
        shutil.make_archive(sys.argv[1].removesuffix(".zip"), "zip", scratch)
