"""A Mattermost webhook on loopback, which the club is connected to for a while."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from django.test import override_settings

from publishing.chat import outbox

TOKEN = "s3cretwebhooktoken"
HANG_UP = 0


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        chat, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        chat.tries += 1
        chat.before_answering()
        if chat.status == HANG_UP:
            return
        if chat.status == 200 and self.path == f"/hooks/{TOKEN}":
            chat.arrived.append(json.loads(body)["text"])
        self.send_response(chat.status)
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *args):
        pass


@contextmanager
def mock_chat():
    with (
        HTTPServer(("127.0.0.1", 0), Webhook) as chat,
        TemporaryDirectory() as folder,
        override_settings(DATA_DIR=Path(folder)),
    ):
        chat.arrived, chat.tries, chat.status, chat.before_answering = [], 0, 200, lambda: None
        chat.address = f"mmost://127.0.0.1:{chat.server_port}/{TOKEN}"
        threading.Thread(target=chat.serve_forever, args=[0.01], daemon=True).start()
        outbox.connect(chat.address)
        try:
            yield chat
        finally:
            chat.shutdown()
