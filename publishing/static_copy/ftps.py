"""Web space that is reached by FTP with explicit TLS."""

import ftplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from .destinations import MOST_BYTES, SECONDS_TO_WAIT, UNFINISHED, Destination, wrong_password
from .models import Publication

NO_SUCH_FILE = ("450", "501", "550")


class OneSessionFTP(ftplib.FTP_TLS):
    """Many servers refuse a transfer that does not resume the TLS session of the sign-in."""

    sock: Any

    def ntransfercmd(self, cmd: str, rest: Any = None) -> tuple[socket.socket, int | None]:
        plain, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        return self.context.wrap_socket(
            plain, server_hostname=self.host, session=self.sock.session
        ), size


class FtpsFolder(Destination):
    def __init__(self, ftp: ftplib.FTP) -> None:
        self.ftp = ftp

    def names(self, folder: str) -> list[str]:
        with _unless_missing():
            # Some servers give whole paths.
            return [name.rpartition("/")[2] for name in self.ftp.nlst(*filter(None, [folder]))]
        return []

    def read(self, path: str) -> bytes:
        content = BytesIO()
        with _unless_missing():
            self.ftp.retrbinary(
                f"RETR {path}", lambda part: content.tell() < MOST_BYTES and content.write(part)
            )
        return content.getvalue()

    def write(self, path: str, content: bytes) -> None:
        self.ftp.storbinary(f"STOR {UNFINISHED}", BytesIO(content))
        try:
            self.ftp.rename(UNFINISHED, path)
        except ftplib.error_perm:
            # A server on Windows does not rename over a file.
            self.ftp.delete(path)
            self.ftp.rename(UNFINISHED, path)

    def remove(self, path: str) -> None:
        self.ftp.delete(path)

    def make_folder(self, folder: str) -> None:
        self.ftp.mkd(folder)


@contextmanager
def connect(to: Publication, password: str) -> Iterator[Destination]:
    # Latin-1 can read any name that a stranger's file has. Ours are ASCII.
    ftp = OneSessionFTP(
        context=ssl.create_default_context(), timeout=SECONDS_TO_WAIT, encoding="latin-1"
    )
    try:
        with closing(ftp):
            ftp.connect(to.host, to.port or ftplib.FTP_PORT)
            _sign_in(ftp, to.username, password)
            if to.folder:
                _enter(ftp, _on_the_wire(to.folder))
            yield FtpsFolder(ftp)
    except (ftplib.Error, EOFError) as error:
        raise ConnectionError(str(error)) from None


def _sign_in(ftp: ftplib.FTP_TLS, username: str, password: str) -> None:
    try:
        ftp.auth()
    except ssl.SSLCertVerificationError as error:
        refusal = _(
            "The server's certificate cannot be trusted (%s), so the password was not sent. "
            "Ask your web host for the server name that its certificate is made out to."
        )
        raise ValidationError(refusal % error.verify_message.rstrip(".")) from None
    except ftplib.error_perm:
        raise ValidationError(
            _("The server does not offer TLS, so the password was not sent.")
        ) from None
    try:
        ftp.login(_on_the_wire(username), _on_the_wire(password))
    except ftplib.error_perm:
        # Not in the server's words, which could quote it.
        raise wrong_password() from None
    ftp.prot_p()


def _enter(ftp: ftplib.FTP, folder: str) -> None:
    try:
        ftp.cwd(folder)
    except ftplib.error_perm:
        ftp.mkd(folder)
        ftp.cwd(folder)


def _on_the_wire(text: str) -> str:
    return text.encode().decode("latin-1")


@contextmanager
def _unless_missing() -> Iterator[None]:
    try:
        yield
    except (ftplib.error_perm, ftplib.error_temp) as error:
        if not str(error).startswith(NO_SUCH_FILE):
            raise
