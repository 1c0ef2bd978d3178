"""The workflows' own commands, run as GitHub would: each job in a fresh copy, with artifacts between them."""

import csv
import os
import re
import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from autograder.cli import main

ROOT = Path(__file__).parents[2]
SHARED_FILES = [".github/install.sh", ".github/workflows/grade.yml", ".github/workflows/verify.yml"]


def workflow(name):
    return yaml.safe_load((ROOT / ".github/workflows" / f"{name}.yml").read_text())


def run_job(name, job, folder, artifacts, context=None):
    """Returns the names of the steps that failed. An expression that is not known here is a KeyError."""
    definition, failed = workflow(name), []
    context = {"inputs.assignment": "", **(context or {})}

    def filled(values):
        return {
            k: re.sub(r"\$\{\{ (.*?) }}", lambda m: str(context[m[1]]), str(v)) for k, v in values.items()
        }

    for step in definition["jobs"][job]["steps"]:
        conditions = {
            None: not failed,
            "${{ !cancelled() }}": True,
            "${{ !cancelled() && steps.merge.outcome == 'success' }}": "Merge" not in failed,
        }
        if not conditions[step.get("if")] or step.get("name") == "Install":
            continue
        action, options = step.get("uses", ""), filled(step.get("with", {}))
        if "upload-artifact" in action:
            (artifacts / options["name"]).mkdir(parents=True)
            for path in (path for pattern in options["path"].split() for path in folder.glob(pattern)):
                shutil.copy(path, artifacts / options["name"])
        elif "download-artifact" in action:
            for artifact in artifacts.glob(options["pattern"]):
                shutil.copytree(artifact, folder / options["path"], dirs_exist_ok=True)
        elif "run" in step:
            environment = os.environ | filled(definition.get("env", {}) | step.get("env", {}))
            environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
            environment["GITHUB_STEP_SUMMARY"] = str(artifacts / "summary.md")
            if subprocess.run(["bash", "-e", "-c", step["run"]], cwd=folder, env=environment).returncode:
                failed.append(step["name"])
    return failed


def test_wrong_and_unreadable_work_passes_and_hand_marks_survive(checkout, graded_once, exported, tmp_path):
    artifacts, numbers = (
        tmp_path / "artifacts",
        workflow("grade")["jobs"]["shard"]["strategy"]["matrix"]["shard"],
    )

    def shard(number):
        context = {"matrix.shard": number, "strategy.job-total": len(numbers)}
        return run_job("grade", "shard", checkout(f"runner{number}"), artifacts, context)

    with ThreadPoolExecutor(2) as runners:
        assert not any(runners.map(shard, numbers))
    assert run_job("grade", "merge", checkout("merge"), artifacts) == []

    results = artifacts / "results"
    with (results / "grades.csv").open(encoding="utf-8-sig") as file:
        statuses = {row["student"]: row["status"] for row in csv.DictReader(file)}
    assert statuses == {student: row["status"] for student, row in exported(graded_once).items()}
    junit = ElementTree.parse(results / "junit.xml").getroot()
    assert (int(junit.get("failures")) > 1, junit.get("errors")) == (True, "0")
    with tarfile.open(results / "feedback.tar.gz") as feedback:
        assert b"Half way there." in feedback.extractfile("feedback/ada/warmup/warmup.html").read()
    assert "What to teach again" in (results / "report.html").read_text()
    assert "warmup: unreadable work" in (artifacts / "summary.md").read_text()
    assert (results / "gradebook.db").exists()

    home = checkout("home")
    assert main(["merge", str(results), "--course", str(home)]) == 1
    assert exported(home) == exported(graded_once)


def test_a_grader_error_fails_the_job_but_the_rest_is_delivered(checkout, grader_failing_on, tmp_path):
    runner, artifacts = checkout("runner"), tmp_path / "artifacts"
    with grader_failing_on("bo"):
        assert main(["grade", "--course", str(runner), "--shard", "1/1"]) == 1
    shutil.copytree(runner / "shards", artifacts / "shard-1")
    failed = run_job("grade", "merge", checkout("merge"), artifacts, {"inputs.assignment": "warmup"})
    assert "Class report and job summary" in failed
    assert "- bo: RuntimeError" in (artifacts / "summary.md").read_text()
    assert 'errors="1"' in (artifacts / "results/junit.xml").read_text()
    with tarfile.open(artifacts / "results/feedback.tar.gz") as feedback:
        assert "feedback/ada/warmup/warmup.html" in feedback.getnames()


def test_a_lost_shard_fails_the_job_and_no_grades_go_out(checkout, tmp_path):
    assert run_job("grade", "merge", checkout("merge"), tmp_path / "artifacts") == ["Merge"]
    assert not (tmp_path / "artifacts/results").exists()


def test_a_new_course_passes_the_verify_workflow(checkout, tmp_path):
    (course := checkout("runner")).joinpath("gradebook.db").unlink()
    assert run_job("verify", "verify", course, tmp_path) == []


@pytest.mark.parametrize("name", SHARED_FILES)
def test_init_writes_this_repositorys_workflows(graded_once, name):
    template = f"autograder/authoring/templates/course/{name}.txt"
    assert (graded_once / name).read_text() == (ROOT / name).read_text(), f"Copy {name} to {template}."


@pytest.mark.parametrize("name", ["grade", "verify"])
def test_no_token_lies_where_student_code_runs(name):
    definition = workflow(name)
    assert definition["permissions"] == {"contents": "read"}
    assert not re.search(r"secrets\.|github\.token", str(definition))
    for job in definition["jobs"].values():
        (checkout,) = [step for step in job["steps"] if "checkout" in step.get("uses", "")]
        assert checkout["with"]["persist-credentials"] is False
        assert "permissions" not in job


@pytest.mark.parametrize(
    ("present", "variable", "installed"),
    [
        (["pyproject.toml", "autograder/cli.py"], "", "."),
        ([".github/naive_bayes_autograder-1.whl"], "", ".github/naive_bayes_autograder-1.whl"),
        (["requirements.txt"], "a b; c", "a b; c|--requirement|requirements.txt"),
        ([".github/naive_bayes_autograder-1.whl", ".github/naive_bayes_autograder-2.whl"], "", None),
        (["pyproject.toml"], "", None),
    ],
)
def test_where_the_package_is_installed_from(tmp_path, present, variable, installed):
    for name in present:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    script = 'python() { local IFS="|"; echo "$*"; }; source "$0"'
    done = subprocess.run(
        ["bash", "-c", script, ROOT / ".github/install.sh"],
        cwd=tmp_path,
        env=os.environ | {"AUTOGRADER_PACKAGE": variable},
        capture_output=True,
        text=True,
    )
    if installed:
        assert (done.returncode, done.stdout) == (0, f"-m|pip|install|{installed}\n")
    else:
        assert (done.returncode, "AUTOGRADER_PACKAGE" in done.stdout) == (2, True)


def test_actionlint_finds_nothing():
    if not shutil.which("actionlint"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No actionlint on PATH. conda-forge has it.")
    done = subprocess.run(
        ["actionlint", *(ROOT / ".github/workflows").glob("*.yml")], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "")
