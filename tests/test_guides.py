"""The commands that the guides show, run in order."""

import re
import shutil
import subprocess
import zipfile

import pytest
from support import BIN, ROOT, WARMUP, Sample


def run_guide(name, course, tmp_path):
    text = (ROOT / "docs" / f"{name}.md").read_text()
    commands = re.findall(
        r"^\$ (.*)", "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL)), re.MULTILINE
    )
    assert commands
    environment = {"PATH": f"{BIN}:/usr/bin:/bin", "HOME": str(tmp_path), "LANG": "C.UTF-8"}
    for command in commands:
        done = subprocess.run(
            command, shell=True, cwd=course.root, env=environment, input="", capture_output=True, text=True
        )
        # A blank notebook fails its check.
        assert done.returncode == int(command.startswith("autograder check")), (
            command + done.stdout + done.stderr
        )


@pytest.fixture
def course(tmp_path):
    return Sample.starter(tmp_path / "course")


@pytest.mark.parametrize("name", ["students", "authors", "handouts"])
def test_on_a_new_course(name, course, tmp_path):
    run_guide(name, course, tmp_path)


def test_practice(course, tmp_path):
    for part in ("source", "solutions"):
        shutil.copytree(ROOT / part / "spam_table", course.root / part / "spam_table")
    run_guide("practice", course, tmp_path)
    assert (course.root / "course.apkg").exists()


def test_instructors(course, tmp_path):
    (exchange := tmp_path / "exchange").mkdir()
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = '{exchange}'\nc.ExchangeCollect.check_owner = False\n")
    course.submit("ada", course.work(WARMUP))
    shutil.move(course.folder("submitted", "ada"), sent := tmp_path / "sent")
    shutil.copytree(sent, exchange / "course/inbound" / f"ada+warmup+{(sent / 'timestamp.txt').read_text()}")
    (course.root / "class.csv").write_text("id\nada\n")
    run_guide("instructors", course, tmp_path)
    ended = Sample(course.root / "terms/2027-spring", "warmup")
    assert ended.scores() == {"ada": 4} and (ended.root / "marking/warmup-cy-regrade.html").exists()
    assert len(list(exchange.glob(".course-2027-spring-*/feedback/*.html"))) == 1


def test_graders(course, tmp_path):
    (course.root / "class.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section\nSimulated,7001,s1,ada,A\n"
    )
    with zipfile.ZipFile(course.root / "submissions.zip", "w") as download:
        download.writestr("simulated_7001_90001_warmup.ipynb", course.work(WARMUP).text())
    (tmp_path / ".gitconfig").write_text(
        "[user]\nname = Grader\nemail = grader@example.org\n[push]\ndefault = current\n"
    )
    # Pushing stands in for the workflow, which grades the shards and hands back `results`.
    setup = f"""git init -q --bare ../remote && git init -q && git remote add origin ../remote
    printf '#!/bin/sh\\n{BIN}/autograder grade --shard 1/1 && mv shards ../results\\n' > .git/hooks/pre-push
    chmod +x .git/hooks/pre-push"""
    subprocess.run(setup, shell=True, cwd=course.root, check=True)
    run_guide("graders", course, tmp_path)
    assert course.scores() == {"ada": 4}
    assert "4" in (course.root / "canvas.csv").read_text().splitlines()[-1].split(",")[-1]
