import json
import logging
import os
import socket

import pytest
import requests
from django.core.exceptions import ValidationError
from django.db import connection
from django.urls import reverse

from pools.chat_text import chat_text
from publishing.chat import outbox, service
from tests import build
from tests.publishing.chat.mock_service import TOKEN

LINK = "https://club.example/pools/under_12/nights/2025-03-04/"


@pytest.fixture
def unsent(monkeypatch):
    """The requests that Apprise makes, none of which leaves the process."""
    made = []

    def answer(adapter, request, **options):
        made.append(request)
        response = requests.Response()
        response.status_code, response._content = 200, b"ok"
        return response

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", answer)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args: pytest.fail("It used the network"))
    return made


@pytest.mark.parametrize(
    ("address", "path", "ampersand"),
    [
        ("https://discord.com/api/webhooks/123/abc", ["content"], "&"),
        ("https://hooks.slack.com/services/T1/B2/C3", ["attachments", 0, "text"], "&amp;"),
        ("tgram://123456789:abcdefg_hijklmnop/-100123", ["text"], "&amp;"),
        ("https://chat.googleapis.com/v1/spaces/a/messages?key=b&token=c", ["text"], "&"),
        ("rockets://web/hook@chat.example", ["text"], "&"),
        ("signals://chat.example/+15551234567/+15551234568", ["message"], "&"),
    ],
)
def test_each_service_is_given_plain_text_and_a_whole_link(unsent, address, path, ampersand):
    service.deliver(address, chat_text([["R&D"], ["@everyone 1–0 <!channel>"]], LINK), "Club")
    (request,) = unsent
    text = json.loads(request.body)
    for key in path:
        text = text[key]
    lines = text.replace("\u2800", "").splitlines()
    assert lines == [f"R{ampersand}D", "", "＠everyone 1–0 ‹!channel›", "", LINK]


def test_a_long_message_is_split_and_not_cut(unsent):
    lines = [f"Player {n} 1–0 Somebody Else" for n in range(100)]
    service.deliver("discord://123/abc?overflow=truncate", "\n".join(lines), "Club")
    parts = [json.loads(request.body)["content"] for request in unsent]
    assert max(map(len, parts)) <= 2000
    assert [line for part in parts for line in part.splitlines()] == lines


@pytest.mark.parametrize(
    "address",
    [
        *("syslog://", "dbus://", "macosx://", "windows://", "json://chat.example/hook"),
        *(
            "mailto://a:b@chat.example",
            "https://chat.example/hook",
            "discord://123",
            "hello",
            "://",
        ),
        *("discord://123/abc?template=notes.json", "mmost://[/x", "mmost://chat.example:x/y"),
    ],
)
def test_only_a_chats_address_is_taken(unsent, address):
    with pytest.raises(ValidationError):
        service.name_of(address)
    assert unsent == []


def test_an_address_cannot_pass_a_failure_off_as_sent(chat):
    chat.status = 500
    with pytest.raises(service.NotDelivered):
        service.deliver(f"{chat.address}?optional=yes&retry=3", "Hello", "Club")
    assert chat.tries == 1


def test_an_admin_connects_tests_and_is_told_why_it_waits(chat, wait, as_admin, settings):
    def press(action, **typed):
        page = as_admin.post(reverse("chat"), {"action": action, **typed}, follow=True)
        assert TOKEN not in page.text
        return build.text(page)

    assert "Connect a chat" in press("disconnect")
    for wrong in f"nochat://{TOKEN}", f"https://chat.example/{TOKEN}", f"slack://{TOKEN}/x":
        assert "not the whole address" in press("connect", chat_password=wrong)
    assert "Connected to Mattermost" in press("connect", chat_password=chat.address)
    chat.status = 404
    press("test")
    wait(seconds=1)
    page = press("")
    assert "refused the message (error 404)" in page
    assert "A test due 4 Mar, 20:00" in page
    chat.status = 200
    press("test")
    wait(seconds=1)
    assert chat.arrived == ["This is a test from Club ratings. Its chat messages will arrive here."]
    assert "The last message arrived on 4 Mar, 20:00" in press("")

    (file,) = (settings.DATA_DIR / "secrets").iterdir()
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            assert TOKEN not in str(cursor.fetchall())


def test_nothing_that_apprise_says_reaches_the_log(chat):
    heard, listener = [], logging.Handler()
    listener.emit = heard.append
    logging.root.addHandler(listener)
    try:
        with pytest.raises(ValidationError):
            service.name_of(f"https://chat.example/{TOKEN}")
    finally:
        logging.root.removeHandler(listener)
    assert heard == []


def test_an_address_sent_signed_out_is_not_held_in_the_page(chat, as_visitor):
    outbox.disconnect()
    typed = {"action": "connect", "chat_password": chat.address}
    assert TOKEN not in as_visitor.post(reverse("chat"), typed, follow=True).text
    assert service.stored_address() == ""
