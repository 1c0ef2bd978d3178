"""The folders of a group's members in `submitted/`: which are copies, and where each one's own work is."""

import hashlib
import shutil
from pathlib import Path

from autograder.common.copying import copy_files
from autograder.common.filenames import FOLDER_NOTES
from autograder.course.arrivals import read_stamp
from autograder.course.assignment import Assignment
from autograder.course.folders import RECEIPTS, SECRET, TIMESTAMP
from autograder.course.groups import Copy, CopyChange, load_listed, save_change, save_listed
from autograder.course.inert import stored_name, writable_name
from autograder.course.intake import Intake, own_work
from autograder.course.origins import ImportOrigin, load_origins
from autograder.lms.choosing import Offer
from autograder.submission.causes import Unreadable
from autograder.submission.files import Submission, is_notebook, scan
from autograder.submission.reading import read_cells
from autograder.submission.timestamp import rival_time, submitted_at


class MemberFolders:
    """For one assignment. Needs the course's lock. Each change is recorded at once, and `save` joins the records."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.course = assignment, assignment.course
        self.listed = load_listed(self.course, assignment.id)
        self._origins = load_origins(self.course, assignment.id)

    def offer(self, student: str) -> Offer | None:
        folder = self._own_work(student)
        return self._offer(student, folder, self._origins.get(student)) if folder else None

    def earlier_offers(self, student: str) -> list[Offer]:
        """Oldest first. What came through the exchange without a timestamp was not whole."""
        whole = [work for work in self.intake(student).kept() if work.stamp or not work.claimed]
        offers = (self._offer(student, self.course.imports / w.place, w.origin, w.place) for w in whole)
        return [offer for offer in offers if offer]

    def intake(self, student: str) -> Intake:
        return Intake(self.course, self.assignment.id, student)

    def has_copy_of(self, student: str, offer: Offer) -> bool:
        copy, original = self.listed.copies.get(student), self._original(offer)
        if not (copy and original and (copy.source, copy.kept) == (offer.student, offer.kept)):
            return False
        folder = self._folder(student)
        return self._is_as_copied(copy, original) and folder.exists() and self._own_work(student) != folder

    def draft(self, student: str, offer: Offer, draft: Path) -> tuple[Path, Copy]:
        source, original = offer.student, self._original(offer)
        assert original, "it was offered"
        work = scan(self.assignment, source, original)
        draft.mkdir()
        shared = {name: path for name, path in work.files.items() if name != SECRET}
        copy_files({writable_name(stored_name(name)): path for name, path in shared.items()}, draft)
        (draft / TIMESTAMP).touch()
        (draft / SECRET).write_bytes(self._secret(student))
        origin = next((each.origin for each in self.intake(source).kept() if each.place == offer.kept), None)
        return draft, Copy(source, _digest(work), read_stamp(original), kept=offer.kept, origin=origin)

    def place(self, student: str, draft: Path, copy: Copy) -> None:
        folder, own = self._folder(student), self._own_work(student)
        if own == folder:
            own = folder.rename(self.intake(student).free_place())
        else:
            self._remove_copy(student)
        copy.own_work = own.relative_to(self.course.imports).as_posix() if own else ""
        self._record(CopyChange(student, copy))
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)

    def take_back(self, student: str, is_withdrawn: bool = False) -> bool:
        """False if the folder has since been collected again, which makes it their own."""
        folder, own = self._folder(student), self._own_work(student)
        if own != folder:
            self._remove_copy(student)
            if own:
                folder.parent.mkdir(parents=True, exist_ok=True)
                own.rename(folder)
        self._record(CopyChange(student, None, is_withdrawn))
        return own != folder

    def save(self) -> None:
        save_listed(self.course, self.assignment.id, self.listed)

    def _offer(self, student: str, folder: Path, origin: ImportOrigin | None, kept: str = "") -> Offer | None:
        work = scan(self.assignment, student, folder)
        if work.problem:
            return None
        content, answers = _content_and_answers(self.assignment, work)
        return Offer(
            student,
            content,
            answers,
            submitted_at(work, self.course),
            lms=origin.lms if origin else "",
            order=origin.order if origin else 0,
            flagged_late=bool(origin and origin.late),
            rival_time=rival_time(self.course, self.assignment.id, student, folder),
            kept=kept,
        )

    def _original(self, offer: Offer) -> Path | None:
        return self.course.imports / offer.kept if offer.kept else self._own_work(offer.student)

    def _own_work(self, student: str) -> Path | None:
        return own_work(self.course, self._folder(student), self.listed.copies.get(student))

    def _remove_copy(self, student: str) -> None:
        if not (folder := self._folder(student)).exists():
            return
        if self._is_as_copied(self.listed.copies[student], folder):
            shutil.rmtree(folder)
        else:
            folder.rename(self.intake(student).free_place())

    def _is_as_copied(self, copy: Copy, folder: Path) -> bool:
        if read_stamp(folder) != copy.timestamp:
            return False
        return _digest(scan(self.assignment, "", folder)) == copy.digest

    def _secret(self, student: str) -> bytes:
        """`nbgrader fetch_feedback` finds a page by the secret of the student's own submission."""
        own = self._own_work(student)
        if own and (path := scan(self.assignment, student, own).files.get(SECRET)):
            return path.read_bytes()
        return hashlib.sha256(ascii((self.listed.salt, student)).encode()).hexdigest().encode()

    def _folder(self, student: str) -> Path:
        return self.course.path("submitted", self.assignment.id, student)

    def _record(self, change: CopyChange) -> None:
        self.listed.apply(change)
        save_change(self.course, self.assignment.id, change)


def _is_work(name: str) -> bool:
    return name not in RECEIPTS and name.rpartition("/")[2] not in FOLDER_NOTES


def _digest(work: Submission) -> str:
    files = sorted((name, digest) for name, digest in work.portable_digests.items() if _is_work(name))
    return hashlib.sha256(ascii(files).encode()).hexdigest()


def _content_and_answers(assignment: Assignment, work: Submission) -> tuple[str, int]:
    """A digest of what it says, and how many of the release's answer cells are no longer blank."""
    cells = [cell for master in assignment.masters for cell in master.cells]
    unchanged = {"", *(cell.released.strip() for cell in cells)}
    answer_ids = {cell.name for cell in cells if cell.is_answer}
    parts: list[object] = []
    answered, unlabelled = set(), set()
    for name, path in work.files.items():
        if not _is_work(name):
            continue
        try:
            found = read_cells(path, assignment.course.limits) if is_notebook(name) else []
        except Unreadable:
            found = []
        content = [(cell.source.strip(), cell.attachments) for cell in found]
        parts.append(content or work.portable_digests[name])
        changed = [cell for cell in found if cell.source.strip() not in unchanged]
        if any(cell.fields for cell in found):
            answered |= answer_ids & {str(cell.fields.get("grade_id")) for cell in changed}
        else:
            # An editor has dropped nbgrader's labels.
            unlabelled |= {cell.source for cell in changed}
    count = min(len(answered) + len(unlabelled), len(answer_ids))
    return hashlib.sha256(ascii(parts).encode()).hexdigest(), count
