"""The real server behind an HTTPS proxy, framed and read by another site. All on loopback."""

import ssl
import subprocess
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.installation import POOL, installation
from tests import build


class TwoSites(BaseHTTPRequestHandler):
    """As localhost it is the ratings' proxy, and as 127.0.0.1 the club's own website."""

    def do_GET(self):
        if self.headers["Host"].startswith("localhost"):
            upstream = HTTPConnection(self.server.upstream)
            upstream.request("GET", self.path, headers=dict(self.headers))
            answer = upstream.getresponse()
            status, headers, body = answer.status, answer.getheaders(), answer.read()
            upstream.close()
        else:
            status, headers, body = 200, [("Content-Type", "text/html")], self.server.html.encode()
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() != "transfer-encoding":
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def sites(tmp_path):
    pem, games = tmp_path / "localhost.pem", tmp_path / "games.csv"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run([build.program("openssl"), *request, "-keyout", pem, "-out", pem], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    games.write_text("date,white,black,result\n2025-03-04,Ann,Bob,1-0\n")
    with ThreadingHTTPServer(("127.0.0.1", 0), TwoSites) as server, installation() as site:
        server.socket = tls.wrap_socket(
            server.socket, server_side=True, do_handshake_on_connect=False
        )
        site.run("import_games", "bench", games)
        site.public_url = f"https://localhost:{server.server_port}"
        server.upstream = urlsplit(site.serve().address).netloc
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_another_site_frames_the_leaderboard_and_reads_the_json(browser, sites):
    pool, club = (
        f"https://localhost:{sites.server_port}{POOL}",
        f"https://127.0.0.1:{sites.server_port}/",
    )
    with browser.new_context(ignore_https_errors=True) as context:
        page, complaints = context.new_page(), []
        page.goto(f"{pool}share/")
        sites.html = page.get_by_label("Paste this").input_value()
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(club)

        frame = page.frame_locator("iframe")
        expect(frame.locator("tbody tr")).to_have_text(["1 Ann 1220? +20", "2 Bob 1180? −20"])
        expect(frame.locator(".gain")).to_have_css("color", "rgb(23, 112, 63)")
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Full leaderboard").click()
        expect(opened.value).to_have_url(pool)
        read = page.evaluate("async to => (await fetch(to)).json()", f"{pool}api/leaderboard/")
        assert read["results"][0]["player"]["url"].startswith(pool)
        assert (complaints, context.cookies()) == ([], [])

        sites.html = f'<iframe src="{pool}"></iframe>'
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(club)
