"""Bringing a destination up to date, so that it can be read, and resumed, at any point."""

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from . import manifest
from .addresses import ASSETS, PAGE_FILE
from .destinations import UNFINISHED, Destination
from .drafts import Progress, SiteDraft
from .manifest import Manifest
from .rewriting import is_marked

SECONDS_BETWEEN_MANIFESTS = 30


class Survey:
    """What a destination has, in the places where our files can be."""

    def __init__(self, destination: Destination) -> None:
        self.paths: set[str] = set()
        self._look(destination, "")
        self.listed = Manifest.parse(destination.read(manifest.FILE))

    @property
    def manifest(self) -> Manifest:
        """Without the files that someone has deleted since."""
        there = {path: digest for path, digest in self.listed.files.items() if path in self.paths}
        return replace(self.listed, files=there)

    def _look(self, destination: Destination, folder: str) -> None:
        for name in destination.names(folder):
            self.paths.add(path := f"{folder}/{name}" if folder else name)
            if path in ("pools", ASSETS) or PAGE_FILE.fullmatch(f"{path}/index.html"):
                self._look(destination, path)


def sync(destination: Destination, found: Survey, draft: SiteDraft, progress: Progress) -> int:
    """Returns how many files it removed."""
    new = draft.manifest
    # The manifest's too, since some servers cut a long listing short.
    unwanted = sorted(
        filter(PAGE_FILE.fullmatch, {*found.paths, *found.listed.files} - {*new.files})
    )
    replaced = [path for path in draft.changed if path in found.paths and PAGE_FILE.fullmatch(path)]
    steps = len(unwanted) + len(replaced) + len(draft.changed)
    done = iter(range(steps))

    def is_ours(path: str) -> bool:
        progress(next(done), steps)
        return is_marked(destination.read(path))

    if strangers := [path for path in replaced if not is_ours(path)]:
        refusal = _(
            "The folder already has a file %s that this program did not put there, so nothing "
            "was changed. Choose a folder of its own, or move that file."
        )
        raise ValidationError(refusal % min(strangers, key=len))

    if UNFINISHED in found.paths:
        destination.remove(UNFINISHED)
    removed = 0
    for path in filter(is_ours, unwanted):
        destination.remove(path)
        removed += 1

    # Until a file has arrived, the manifest must vouch for neither its old content nor its new.
    so_far = replace(new, files=new.files | dict.fromkeys(draft.changed, ""))
    for folder in sorted(_folders(draft.changed) - found.paths):
        destination.make_folder(folder)
    due = 0.0
    # New files first, so that no page in place leads to one that has not come.
    for path in sorted(draft.changed, key=lambda path: path in found.paths):
        progress(next(done), steps)
        if time.monotonic() >= due:
            destination.write(manifest.FILE, so_far.content())
            due = time.monotonic() + SECONDS_BETWEEN_MANIFESTS
        destination.write(path, draft.content(path))
        so_far.files[path] = new.files[path]
    if new != found.listed or draft.changed:
        destination.write(manifest.FILE, new.content())
    return removed


def _folders(paths: Iterable[str]) -> set[str]:
    direct = {PurePosixPath(path).parent for path in paths}
    return {str(each) for folder in direct for each in (folder, *folder.parents)} - {"."}
