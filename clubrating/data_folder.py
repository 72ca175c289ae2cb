"""The folder that holds the SQLite file, the secret key and the backups."""

import secrets
import tempfile
from pathlib import Path


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use and readable by its owner alone."""
    path = folder / "secret_key"
    if not path.exists():
        # Written aside and then renamed, so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()


def sqlite_file(folder: Path) -> Path:
    """Created here because SQLite would make it readable by everyone on the machine."""
    path = folder / "clubrating.sqlite3"
    if not path.exists():
        path.touch(mode=0o600)
    return path
