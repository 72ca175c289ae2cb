"""The list of our files that is kept at the destination, to save drawing and sending them again.

It is public, and anyone with the web space's password can change it. So it holds no name, and is
never what allows a file to be replaced or removed: see `rewriting.MARK`.
"""

import json
from dataclasses import asdict, dataclass, field

from django.utils.crypto import salted_hmac

FILE = "clubrating-manifest.json"
LARGEST_ID = 2**63 - 1


@dataclass
class Manifest:
    newest_people: list[int] = field(default_factory=lambda: [0, 0])
    # By path, a digest of the content. It is empty while the content is not known.
    files: dict[str, str] = field(default_factory=dict)
    # By name, a section's seal and then its files.
    sections: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def parse(cls, content: bytes) -> "Manifest":
        """A damaged one is as good as none."""
        try:
            read = cls(**json.loads(content))
            player, membership = read.newest_people
            texts = [*read.files.values(), *(t for each in read.sections.values() for t in each)]
            is_sound = (
                all(type(each) is int and 0 <= each <= LARGEST_ID for each in (player, membership))
                and all(isinstance(each, list) and each for each in read.sections.values())
                and all(isinstance(text, str) for text in texts)
            )
        except (ValueError, TypeError, AttributeError, RecursionError):
            return cls()
        return read if is_sound else cls()

    def content(self) -> bytes:
        return json.dumps(asdict(self), sort_keys=True, separators=(",", ":")).encode()

    def add(self, name: str, drawn_from: str, files: dict[str, str]) -> None:
        self.files |= files
        self.sections[name] = [_seal(drawn_from, files), *files]

    def files_drawn_from(self, name: str, drawn_from: str) -> dict[str, str] | None:
        """The section's files, if every one is there and was drawn from this."""
        seal, *paths = self.sections.get(name, [""])
        files = {path: self.files.get(path, "") for path in paths}
        return files if seal == _seal(drawn_from, files) else None


def _seal(drawn_from: str, files: dict[str, str]) -> str:
    # With this site's secret key, or a private name could be found by trying digests.
    return salted_hmac(__name__, ascii((drawn_from, files)), algorithm="sha256").hexdigest()[:20]
