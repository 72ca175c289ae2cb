"""The folder that holds the SQLite file, the secret key and the backups."""

import os
import secrets
import tempfile
from pathlib import Path

import psutil

NETWORK_FILE_SYSTEMS = {"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "fuse.sshfs"}


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use and readable by its owner alone."""
    path = folder / "secret_key"
    if not path.exists() or not path.read_text().strip().strip("\0"):
        # Written aside and then renamed, so that a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    return path.read_text().strip()


def sqlite_file(folder: Path) -> Path:
    """Created here because SQLite would make it readable by everyone on the machine."""
    path = folder / "clubrating.sqlite3"
    if not path.exists():
        path.touch(mode=0o600)
    return path


def is_on_network(folder: Path) -> bool:
    if folder.drive:
        # Resolving a path on a mapped drive gives \\server\share.
        return folder.drive.startswith("\\\\")
    kinds = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    nearest = next((kinds[path] for path in (folder, *folder.parents) if path in kinds), "")
    return nearest in NETWORK_FILE_SYSTEMS
