"""The real server, in this process, so that a test can hold a request where it likes."""

import gc
import socket
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from http.client import HTTPConnection
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import urlencode

import psutil
import pytest
from django.core.management import CommandError, call_command
from django.http import HttpResponse
from django.middleware import csrf
from django.template import Context, Template
from django.urls import reverse
from waitress import wasyncore

from clubrating.management.commands import serve
from clubrating.serving import lanes, network
from clubrating.views import home
from games.comparing import views as comparing
from games.comparing.comparison import compare
from games.importing.forms.files import UploadForm
from players.lock import writing
from players.viewer import Viewer
from pools import turns
from pools.simulation import draw_results, moments
from pools.systems.base import State
from publishing.downloads import views as exporting
from publishing.downloads.contents import Contents
from publishing.downloads.workbook import write_workbook
from tests import build

committing = pytest.mark.django_db(transaction=True)
TOKEN = csrf.CSRF_ALLOWED_CHARS[0] * csrf.CSRF_SECRET_LENGTH


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def start(settings):
    servers = []

    def start():
        port = free_port()
        server = serve._create_server("127.0.0.1", port)
        (thread := threading.Thread(target=server.run, daemon=True)).start()
        servers.append((server, thread))

        def ask(path, form=None, client=None, body=None, **headers):
            session = client.cookies["sessionid"].value if client else "made-up"
            headers = {
                "Cookie": f"csrftoken={TOKEN}; sessionid={session}",
                "X-CSRFToken": TOKEN,
                "Content-Type": "application/x-www-form-urlencoded",
            } | headers
            body = urlencode(form) if form else body
            with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as line:
                line.request("POST" if body else "GET", path, body, headers)
                response = line.getresponse()
                response.text = response.read().decode()
                return response

        return ask

    yield start
    for server, thread in servers:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda server=server: wasyncore.close_all(server._map))
        thread.join()


def until(happened):
    deadline = time.monotonic() + 30
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def held():
    """Stands in for part of a view, and returns only when told to."""

    def held(*args):
        held.begun.append(1)
        held.go_on.wait(60)
        return HttpResponse()

    held.begun, held.go_on = [], threading.Event()
    return held


@pytest.mark.slow
@committing
@pytest.mark.parametrize(
    ("address", "signed_in"),
    [
        ("downloads/games.pgn", False),
        ("how-ratings-work/compare/", False),
        ("downloads/real-names/games.pgn", True),
    ],
)
def test_twenty_requests_for_a_costly_address_hold_up_nobody_else(
    pool, as_organizer, start, held, monkeypatch, address, signed_in
):
    monkeypatch.setattr(exporting, "_send", held)
    monkeypatch.setattr(comparing, "render", held)
    ask, path, asker = start(), pool.get_absolute_url(), as_organizer if signed_in else None
    ask("/about/", client=as_organizer)
    with ThreadPoolExecutor(20) as crowd:
        answers = [crowd.submit(ask, path + address, client=asker) for _ in range(20)]
        until(lambda: held.begun)

        night = build.night([("Ann", "1-0", "Bob")])
        assert ask(reverse("enter", args=[pool.slug]), night, as_organizer).status == 302
        assert "Ann" in ask(path + "games/").text
        assert len(held.begun) == 1

        monkeypatch.setattr(lanes, "SECONDS_IN_QUEUE", 0)
        held.go_on.set()

    refusals = [answer.result() for answer in answers if answer.result().status != 200]
    assert len(refusals) == (0 if signed_in else 19)
    for refusal in refusals:
        assert (refusal.status, refusal.getheader("Retry-After")) == (429, "60")
        assert "Try again" in refusal.text


@pytest.mark.slow
@committing
def test_visitors_who_fill_their_threads_hold_up_no_organizer(
    as_organizer, start, held, monkeypatch
):
    monkeypatch.setattr(home, "render", held)
    ask = start()
    ask("/password/", client=as_organizer)
    with ThreadPoolExecutor(20) as visitors:
        answers = [visitors.submit(ask, "/about/") for _ in range(20)]
        until(lambda: len(held.begun) == 2)
        assert ask("/password/", client=as_organizer).status == 200
        held.go_on.set()
    assert {answer.result().status for answer in answers} == {200}


@pytest.mark.slow
@committing
def test_forms_that_wait_for_the_lock_hold_up_no_reader(pool, as_organizer, start):
    ask, enter = start(), reverse("enter", args=[pool.slug])
    nights = [build.night([(f"White {n}", "1-0", f"Black {n}")]) for n in range(12)]
    with ThreadPoolExecutor(12) as organizers, writing():
        for night in nights:
            organizers.submit(ask, enter, night, as_organizer)
        until(lambda: as_organizer.cookies["sessionid"].value in lanes.organizers_sessions)
        assert {ask(pool.get_absolute_url()).status for _ in range(3)} == {200}
    assert pool.games.count() == 12


@pytest.mark.slow
@committing
def test_a_reader_pauses_while_an_organizer_is_answered(pool, as_organizer, start, monkeypatch):
    order = []

    def slow(*args):
        order.append("organizer begins")
        time.sleep(0.5)
        order.append("organizer ends")
        return HttpResponse()

    monkeypatch.setattr(lanes, "QUICK_SECONDS", 30)
    ask = start()
    ask("/about/", client=as_organizer)
    monkeypatch.setattr(home, "render", slow)
    with ThreadPoolExecutor() as organizer:
        organizer.submit(ask, "/about/", client=as_organizer)
        until(lambda: order)
        ask("/healthz")
        order.append("reader ends")
    assert order == ["organizer begins", "organizer ends", "reader ends"]


def test_long_work_between_queries_can_pause(pool):
    def pauses(work, *arguments):
        calls, context = [], copy_context()
        context.run(turns.pause.set, lambda: calls.append(1))
        context.run(work, *arguments)
        return len(calls)

    games = draw_results([1500] * 4, 100, seed=1, draws=True)
    openings = dict.fromkeys(range(4), State())
    assert pauses(Template("{% for n in '123' %}{% endfor %}").render, Context()) == 3
    assert pauses(list, moments(pool.system, games)) == 100
    assert pauses(compare, pool.system, games, openings) > 100
    assert pauses(write_workbook, Contents(pool, Viewer()), BytesIO()) > 5


@pytest.mark.slow
@committing
def test_a_refused_upload_is_let_go(pool, as_organizer, start, monkeypatch, request):
    forms, read = weakref.WeakSet(), UploadForm.read
    monkeypatch.setattr(UploadForm, "read", lambda form: forms.add(form) or read(form))
    gc.disable()
    request.addfinalizer(gc.enable)

    sent = {"kind": "games", "text": "a," * 1_000_000}
    answer = start()(reverse("imports", args=[pool.slug]), sent, as_organizer)

    assert "than the limit" in answer.text
    until(lambda: not forms)


def test_a_long_paste_is_taken_and_a_longer_one_is_told_what_to_do(pool, as_organizer):
    def paste(megabytes):
        row = f"2024-01-01,Ann,Bob,1-0,{'x' * 976}\n"
        text = "Date,White,Black,Result,Notes\n" + row * 1000 * megabytes
        return as_organizer.post(
            reverse("imports", args=[pool.slug]), {"kind": "games", "text": text}
        )

    assert paste(3).status_code == 302
    refused = paste(11)
    assert (refused.status_code, "save it as a file" in refused.text) == (413, True)


@pytest.mark.slow
@committing
def test_behind_localhost_a_strangers_guesses_lock_out_only_the_stranger(settings, start):
    settings.PUBLIC_URL, settings.TRUSTED_PROXY = "http://ratings.example.org", "localhost"
    build.account("ada")
    ask = start()

    def sign_in(password, address):
        form = {"username": "ada", "password": password}
        return ask("/sign-in/", form, **{"X-Forwarded-For": address}).status

    assert [sign_in("guess", "203.0.113.9") for _ in range(5)][-1] == 429
    assert sign_in(build.PASSWORD, "198.51.100.7") == 302


@pytest.mark.parametrize(
    ("named", "listening", "trusted"),
    [
        ("localhost", "0.0.0.0", "127.0.0.1"),
        ("127.0.0.1", "::", "::1"),
        ("127.0.0.1", "::1", "*"),
        ("10.0.0.2", "0.0.0.0", "10.0.0.2"),
        ("FD00:0::2", "::", "fd00::2"),
    ],
)
def test_the_proxy_is_named_as_its_requests_will_be(named, listening, trusted):
    listener = SimpleNamespace(getsockname=lambda: (listening, 8000))
    assert network.trusted_proxy(named, [listener]) == trusted


@pytest.mark.parametrize("named", ["nginx", "10.0.0.0/8", "127.0.0.1:80", "10.0.0.1,10.0.0.2"])
def test_a_proxy_that_could_never_match_is_refused(settings, named):
    settings.TRUSTED_PROXY, settings.PUBLIC_URL = named, "https://ratings.example.org"
    with pytest.raises(CommandError, match=r"must be one IP address.*\n\s+HINT"):
        call_command("check", tags=["settings"])


def test_a_taken_port_is_reported():
    taken = socket.create_server(("127.0.0.1", 0))
    with taken, pytest.raises(CommandError, match="Try another --port"):
        serve._create_server(*taken.getsockname())


def test_where_a_port_can_be_claimed_exclusively_it_is(monkeypatch):
    # Windows alone has the option, so another stands in for it.
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_KEEPALIVE, raising=False)
    [listener] = network.listen("127.0.0.1", free_port())
    with listener:
        assert listener.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert not listener.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


@pytest.mark.parametrize(("route", "first"), [("10.1.2.3", "10.1.2.3"), (None, "192.168.56.1")])
def test_phones_are_sent_to_the_address_on_the_default_route(monkeypatch, route, first):
    addresses = ["127.0.0.1", "169.254.7.7", "192.168.56.1", "10.1.2.3"]
    cards = {ip: [SimpleNamespace(family=socket.AF_INET, address=ip)] for ip in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(network, "_address_on_default_route", lambda: route)
    assert network.own_addresses()[0] == first


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_no_phone_is_offered_this_computers_own_address(pool, as_admin, settings, host):
    def invitation():
        screens = reverse("screens", args=[pool.slug])
        return as_admin.post(screens, {"job": "organizer"}, follow=True, HTTP_HOST=host).text

    alone = invitation()
    assert 'class="qr"' not in alone
    assert "--host 0.0.0.0" in alone

    settings.NETWORK_URL = "http://10.1.2.3:8000"
    shared = invitation()
    assert "http://10.1.2.3:8000/room/" in shared
    assert 'class="qr"' in shared
