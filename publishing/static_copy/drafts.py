"""Drawing what a destination lacks, from one moment of the club's data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any
from zlib import compress, decompress

from django.utils import timezone

from players.viewer import Viewer
from pools.models import Club, Pool
from pools.snapshot import long_snapshot

from . import digests, freshness
from .addresses import ASSETS, Addresses
from .manifest import Manifest
from .rendering import Renderer
from .sections import site_sections

# Told how many steps are done, and how many there are.
Progress = Callable[[int, int], None]


@dataclass
class SiteDraft:
    manifest: Manifest
    # The fields of the `Publication`, once it is out.
    record: dict[str, Any]
    # Those that differ from the destination's, compressed. Pages come after those they lead to.
    changed: dict[str, bytes] = field(default_factory=dict)

    def content(self, path: str) -> bytes:
        return decompress(self.changed[path])


def draw(old: Manifest, public_url: str, progress: Progress) -> SiteDraft:
    with (
        long_snapshot(),
        timezone.override(Club.current().time_zone),
        Club.current().speaking(),
    ):
        pools = list(Pool.objects.visible_to(Viewer()))
        addresses = Addresses(pools, public_url)
        renderer, sections = Renderer(addresses), site_sections(pools, addresses)
        draft = SiteDraft(Manifest(digests.newest_people()), freshness.record())
        site = digests.digest(digests.of_program(), digests.rows(Club.objects.all()), public_url)
        # Any change to someone who was there last time, as of name or privacy, redraws everything.
        then, now = (site + digests.of_people(each.newest_people) for each in (old, draft.manifest))

        def add(name: str, drawn_from: str, drawing: Iterable[tuple[str, bytes]]) -> None:
            if (files := old.files_drawn_from(name, then + drawn_from)) is None:
                files = {}
                for path, content in drawing:
                    files[path] = sha256(content).hexdigest()[:20]
                    if files[path] != old.files.get(path):
                        draft.changed[path] = compress(content, 1)
            draft.manifest.add(name, now + drawn_from, files)

        add(ASSETS, "", renderer.assets())
        for done, section in enumerate(sections):
            progress(done, len(sections))
            add(section.name, section.drawn_from, renderer.files_of(section))
        return draft
