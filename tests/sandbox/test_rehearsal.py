"""The rehearsal, on machines that are each broken in one way. Its child is a fork, and inherits the patch."""

import errno
import os
import sysconfig
import tempfile
from pathlib import Path

import pytest
from landlockpy import AccessFS, LandlockError, Ruleset, _syscall

from autograder.sandbox import confine, rehearsal
from autograder.sandbox.rehearsal import find_obstacle


@pytest.fixture
def course(tmp_path):
    (tmp_path / "gradebook.db").write_text("marks")
    (tmp_path / "data.csv").write_text("1,2")
    return tmp_path


def obstacle(course):
    """Whatever it finds, it leaves the course as it was, and nothing open."""
    descriptors = sorted(Path("/proc/self/fd").iterdir())
    found = find_obstacle((course, course / "absent"), (course / "data.csv",))
    assert {path.name: path.read_text() for path in course.iterdir()} == {
        "gradebook.db": "marks",
        "data.csv": "1,2",
    }
    assert set(Path("/proc/self/fd").iterdir()) <= set(descriptors)
    return found


def refuse(*_):
    raise LandlockError(errno.EPERM, "Operation not permitted")


def change_rules(monkeypatch, change):
    allow = Ruleset.allow_path
    monkeypatch.setattr(
        Ruleset, "allow_path", lambda ruleset, path, access: allow(ruleset, *change(Path(path), access))
    )


@pytest.mark.parametrize("claimed", range(1, 8))
def test_every_abi_will_do_whether_or_not_the_kernel_has_it(course, monkeypatch, claimed):
    real = confine.accepted_abi()
    monkeypatch.setattr(_syscall, "abi_version", lambda: claimed)
    assert min(claimed, real) <= confine.accepted_abi() <= claimed
    assert obstacle(course) is None


def test_a_temporary_folder_inside_a_readable_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert find_obstacle((), (tmp_path,)) is None


def test_a_container_that_filters_landlock(course, monkeypatch):
    monkeypatch.setattr(_syscall, "abi_version", refuse)
    assert "container hides it" in obstacle(course).cause


def test_a_kernel_that_refuses_at_the_last_step(course, monkeypatch):
    monkeypatch.setattr(_syscall, "restrict_self", refuse)
    assert "refused to confine a process (Operation not permitted)" in obstacle(course).cause


def test_a_child_that_dies(course, monkeypatch):
    monkeypatch.setattr(_syscall, "restrict_self", lambda *_: os._exit(1))
    assert "crashed" in obstacle(course).cause


def test_a_kernel_that_enforces_nothing(course, monkeypatch):
    monkeypatch.setattr(Ruleset, "restrict", lambda _: _syscall.set_no_new_privs())
    assert obstacle(course).cause == f"a confined process could still read {course}"


def test_readable_files_that_can_be_written_to(course, monkeypatch):
    change_rules(monkeypatch, lambda path, access: (path, access | AccessFS.WRITE_FILE))
    assert "could still write" in obstacle(course).cause


def test_a_kernel_that_claims_to_guard_truncation_and_does_not(course, monkeypatch):
    ruleset = confine._ruleset
    monkeypatch.setattr(_syscall, "abi_version", lambda: 3)
    monkeypatch.setattr(confine, "_ruleset", lambda abi: ruleset(1))
    assert "could still truncate" in obstacle(course).cause


def test_packages_where_a_rule_grants_nothing(course, monkeypatch):
    packages = Path(sysconfig.get_path("purelib")).resolve()
    change_rules(monkeypatch, lambda path, access: (path, 0 if packages.is_relative_to(path) else access))
    found = obstacle(course)
    assert "cannot read" in found.cause and "/mnt/c" in found.cure


def test_a_temporary_folder_where_a_rule_grants_nothing(course, monkeypatch):
    change_rules(monkeypatch, lambda path, access: (path, 0 if path.name == "scratch" else access))
    assert "TMPDIR" in obstacle(course).cure


def test_abi_1_where_the_checker_cannot_help(course, monkeypatch):
    monkeypatch.setattr(_syscall, "abi_version", lambda: 1)
    monkeypatch.setattr(rehearsal, "open_memory", refuse)
    assert "cannot move its files between folders" in obstacle(course).cause


@pytest.mark.skipif("UNCACHED_9P" not in os.environ, reason="`make test-old-kernel` mounts one")
def test_a_drive_like_wsls_works_only_while_its_paths_are_held_open(monkeypatch):
    with tempfile.TemporaryDirectory(dir=os.environ["UNCACHED_9P"]) as folder:
        (data := Path(folder, "data")).mkdir()
        assert find_obstacle.__wrapped__((Path(folder),), (data,)) is None
        prepare = confine.LandlockConfinement.__init__

        def without_holding(confinement, readable):
            prepare(confinement, readable)
            confinement.close()

        monkeypatch.setattr(confine.LandlockConfinement, "__init__", without_holding)
        assert f"cannot read {data}" in find_obstacle.__wrapped__((Path(folder),), (data,)).cause
