"""Real FTPS and SFTP servers on loopback, each serving one folder."""

import asyncio
import subprocess
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread

import asyncssh
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import TLS_FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

from tests import build

USER, PASSWORD = "secretary", " rook lift é "


def certificate(folder, address):
    pem = folder / f"{address}.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={address}"]
    request += ["-addext", f"subjectAltName=IP:{address}", "-keyout", pem, "-out", pem]
    subprocess.run([build.program("openssl"), *request], check=True, capture_output=True)
    return pem


@contextmanager
def ftps(root, pem, passwords):
    """Yields its port. Each password that it is sent is added to `passwords`."""

    class Users(DummyAuthorizer):
        def validate_authentication(self, username, password, handler):
            passwords.append(password)
            super().validate_authentication(username, password, handler)

    class Handler(TLS_FTPHandler):
        certfile, authorizer, auth_failed_timeout = str(pem), Users(), 0
        tls_control_required = tls_data_required = True

    Handler.authorizer.add_user(USER, PASSWORD, str(root), perm="elradfmw")
    server, stopped = FTPServer(("127.0.0.1", 0), Handler, ioloop=IOLoop()), Event()

    def serve():
        while not stopped.is_set():
            server.ioloop.loop(0.01, blocking=False)
        server.close_all()

    (thread := Thread(target=serve)).start()
    try:
        yield server.address[1]
    finally:
        stopped.set()
        thread.join()


@contextmanager
def sftp(root, key, passwords):
    class Users(asyncssh.SSHServer):
        def password_auth_supported(self):
            return True

        def validate_password(self, username, password):
            passwords.append(password)
            return (username, password) == (USER, PASSWORD)

    async def listen():
        files = partial(asyncssh.SFTPServer, chroot=bytes(root))
        return await asyncssh.create_server(
            Users, "127.0.0.1", 0, server_host_keys=[key], sftp_factory=files, gss_host=None
        )

    loop = asyncio.new_event_loop()
    (thread := Thread(target=loop.run_forever)).start()
    server = asyncio.run_coroutine_threadsafe(listen(), loop).result()
    try:
        yield server.get_port()
    finally:
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
