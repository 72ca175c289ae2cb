"""One publication, from start to finish."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from players.lock import writing
from pools import secret_files

from . import manifest
from .destinations import Destination, LocalFolder
from .drafts import SiteDraft, draw
from .manifest import Manifest
from .models import Publication
from .syncing import Survey, sync

SECRET = "web-space"
# Told the stage, "drawing" or "sending", how many of its steps are done, and how many there are.
Listener = Callable[[str, int, int], None]
Opener = Callable[[], AbstractContextManager[Destination]]


@dataclass(frozen=True)
class Published:
    files: int
    written: int
    removed: int


def keep_password(to: Publication, password: str) -> None:
    secret_files.keep(SECRET, json.dumps([to.account, password]))


def password_for(to: Publication) -> str:
    """Empty if it was given for another account, such as the one in a restored backup."""
    account, password = json.loads(secret_files.read(SECRET) or '[null, ""]')
    return password if account == to.account else ""


def upload(listener: Listener) -> Published:
    to = _unless_paused()
    if not (password := password_for(to)):
        raise ValidationError(_("An admin must first enter the web space's password."))
    # SFTP's library is slow to import, and is not on every computer.
    protocol = import_module(f".{to.protocol}", __package__)
    for folder in set(to.former_folders) - {to.folder}:
        (former := copy(to)).folder = folder
        with protocol.connect(former, password) as destination:
            sync(destination, Survey(destination), SiteDraft(Manifest(), {}), lambda *_steps: None)
    if to.former_folders:
        Publication.change(former_folders=[])
    return _publish(partial(protocol.connect, to, password), to.address, listener, is_the_site=True)


def write_folder(folder: Path, address: str, listener: Listener) -> Published:
    to = _unless_paused()
    opened = nullcontext(LocalFolder(folder))
    return _publish(lambda: opened, address or to.address, listener, is_the_site=not to.host)


def make_zip(listener: Listener) -> tuple[bytes, dict[str, Any]]:
    """With the fields of the `Publication`, for when it is taken."""
    draft = draw(Manifest(), _unless_paused().address, partial(listener, "drawing"))
    advice = _(
        "Delete the old folder from your web space, and put this one in its place. If you only "
        "copy it over the old one, pages that are no longer public stay there, with their names."
    )
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("READ-ME.txt", advice + "\n")
        for path in draft.changed:
            archive.writestr(f"ratings/{path}", draft.content(path))
        archive.writestr(f"ratings/{manifest.FILE}", draft.manifest.content())
    return content.getvalue(), draft.record


def note_published(record: dict[str, Any]) -> None:
    with writing():
        _unless_paused()
        Publication.change(**record, published_at=timezone.now())


def _publish(opener: Opener, address: str, listener: Listener, is_the_site: bool) -> Published:
    # Twice, since a server hangs up on a connection that is idle while the pages are drawn.
    with opener() as destination:
        found = Survey(destination)
    draft = draw(found.manifest, address, partial(listener, "drawing"))

    def sending(done: int, steps: int) -> None:
        _unless_paused()
        listener("sending", done, steps)

    if is_the_site:
        _note_begun(draft)
    with opener() as destination:
        removed = sync(destination, found, draft, sending)
    if is_the_site:
        note_published(draft.record)
    return Published(len(draft.manifest.files), len(draft.changed), removed)


def _note_begun(draft: SiteDraft) -> None:
    """If it is cut short, the site shows some of the old and some of the new."""
    with writing():
        old, new = _unless_paused().shown, draft.record["shown"]
        both = {key: sorted({*ids, *old.get(key, ())}) for key, ids in new.items()}
        Publication.change(shown=both, made_from="")


def _unless_paused() -> Publication:
    if (publication := Publication.current()).paused:
        raise ValidationError(
            _("Publishing is paused until an admin resumes it, on the Publish page.")
        )
    return publication
