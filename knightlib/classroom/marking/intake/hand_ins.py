"""Read the downloads: each file, what it holds, and whose it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from knightlib.classroom.marking.intake.blind import masked, with_masked_text
from knightlib.classroom.marking.intake.download import File, files_of
from knightlib.classroom.marking.intake.identify_student import ClassList
from knightlib.classroom.marking.intake.roster import Roster, Student
from knightlib.classroom.marking.intake.submission import Submission, read_file
from knightlib.classroom.marking.platforms.choosing import PLATFORMS, platform_of
from knightlib.classroom.marking.platforms.plain_folder import Owners, PlainFolder, Sender
from knightlib.support.progress import progress

USUAL_SUFFIXES = (".ipynb", ".json", ".zip", ".pdf", ".html", ".py", ".txt", ".docx")


@dataclass(frozen=True, eq=False)
class HandIn:
    file: File
    found: Submission
    sender: Sender
    owners: Owners

    @property
    def shown(self) -> str:
        """Its path, less what a student chose if that could tell a blind marker who they are."""
        if not self.sender.is_hidden:
            return self.file.path
        suffix = PurePosixPath(self.file.path).suffix
        return f"{self.sender.prefix}…{suffix if suffix in USUAL_SUFFIXES else ''}"

    @property
    def place(self) -> str:
        """Two downloads can hold the same path."""
        return f"{self.shown} in {self.file.download}" if self.file.download else self.shown

    def for_marker(self, text: str) -> str:
        return masked(text, self.found.student) if self.sender.is_hidden else text

    @property
    def why_unusable(self) -> str:
        notes = self.found.notes[:1]
        if self.found.lesson:
            return f"is {self.found.lesson}"
        if self.sender.original in ("text.html", "link.html", "onlinetext.html"):
            return "is a text or a link, and not a notebook"
        if notes and notes[0].startswith("too big"):
            return f"is {notes[0]}"
        if self.file.is_named_as_notebook and notes and notes[0].startswith("broken"):
            return "is damaged, and cannot be read"
        return "is not a notebook of this course"


class Download(NamedTuple):
    """The `hand_ins` are in the order in which their downloads were named."""

    platform: PlainFolder
    hand_ins: list[HandIn]
    students: list[Student]  # those on the roster


def read_downloads(
    paths: Sequence[Path], roster: Roster | None, platform: str | None, but: Sequence[Path]
) -> Download:
    listed = ClassList(roster.students if roster else [])
    files = _read(list(_files(paths, but)))
    source = PLATFORMS[platform] if platform else platform_of(files, listed)
    hand_ins = []
    for file, found in files:
        sender = source.sender(file)
        if sender.is_hidden or (sender.prefix and roster and roster.is_blind):
            sender, found = replace(sender, is_hidden=True), with_masked_text(found)
        hand_ins.append(HandIn(file, found, sender, source.owners(file, found, listed)))
    return Download(source, hand_ins, listed.students)


def _files(paths: Sequence[Path], but: Sequence[Path]) -> Iterator[File]:
    """A teacher's own files may lie in the folder of hand-ins."""
    for named in paths:
        download = named.resolve()
        own = [path.resolve() for path in but if download in path.resolve().parents]
        for file in files_of(download):
            if not any((download / file.path).is_relative_to(path) for path in own):
                yield replace(file, download=str(named)) if len(paths) > 1 else file


def _read(files: list[File]) -> list[tuple[File, Submission]]:
    read = []
    with progress(len(files), "files") as advance:
        for file in files:
            read.append((file, read_file(file)))
            advance(1)
    return read
