"""Web space that is reached by SFTP."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import paramiko

from .destinations import (
    MOST_BYTES,
    SECONDS_TO_WAIT,
    UNFINISHED,
    Destination,
    UnknownHostKey,
    wrong_password,
)
from .models import Publication


class AcceptedKeyOnly(paramiko.MissingHostKeyPolicy):
    """Asked before the password is sent. No other known keys are loaded."""

    def __init__(self, fingerprint: str) -> None:
        self.fingerprint = fingerprint

    def missing_host_key(self, client: object, hostname: str, key: paramiko.PKey) -> None:
        if key.fingerprint != self.fingerprint:
            raise UnknownHostKey(key.fingerprint)


class SftpFolder(Destination):
    def __init__(self, sftp: paramiko.SFTPClient) -> None:
        self.sftp = sftp

    def names(self, folder: str) -> list[str]:
        return self.sftp.listdir(folder or ".") if stat.S_ISDIR(self._mode(folder or ".")) else []

    def read(self, path: str) -> bytes:
        if not stat.S_ISREG(self._mode(path)):
            return b""
        with self.sftp.open(path) as file:
            file.prefetch(min(file.stat().st_size or 0, MOST_BYTES))
            return file.read(MOST_BYTES)

    def write(self, path: str, content: bytes) -> None:
        self.sftp.putfo(BytesIO(content), UNFINISHED)
        try:
            self.sftp.posix_rename(UNFINISHED, path)
        except OSError:
            # That is OpenSSH's extension. The standard one does not rename over a file.
            if self._mode(path):
                self.sftp.remove(path)
            self.sftp.rename(UNFINISHED, path)

    def remove(self, path: str) -> None:
        self.sftp.remove(path)

    def make_folder(self, folder: str) -> None:
        self.sftp.mkdir(folder, 0o755)

    def _mode(self, path: str) -> int:
        """A symbolic link is neither a file nor a folder."""
        try:
            return self.sftp.lstat(path).st_mode or 0
        except FileNotFoundError:
            return 0


@contextmanager
def connect(to: Publication, password: str) -> Iterator[Destination]:
    try:
        with paramiko.SSHClient() as ssh:
            ssh.set_missing_host_key_policy(AcceptedKeyOnly(to.host_key))
            ssh.connect(
                *(to.host, to.port or 22, to.username, password),
                timeout=SECONDS_TO_WAIT,
                allow_agent=False,
                look_for_keys=False,
            )
            sftp = ssh.open_sftp()
            sftp.get_channel().settimeout(SECONDS_TO_WAIT)
            try:
                sftp.chdir(to.folder or ".")
            except FileNotFoundError:
                sftp.mkdir(to.folder, 0o755)
                sftp.chdir(to.folder)
            yield SftpFolder(sftp)
    except paramiko.AuthenticationException:
        raise wrong_password() from None
    except (paramiko.SSHException, paramiko.SFTPError, EOFError) as error:
        raise ConnectionError(str(error)) from None
