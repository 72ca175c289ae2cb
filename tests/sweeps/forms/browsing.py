"""Filling in and sending a page's form as a browser would, CSRF token and all."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.test import Client
from django.urls import resolve

from tests import build


@dataclass
class Form:
    action: str
    values: dict = field(default_factory=dict)
    # (name, value, where it sends the form)
    buttons: list = field(default_factory=list)

    def press(self, button=""):
        """The address and the data, for a button given as "name", "name=value" or nothing."""
        for name, value, action in self.buttons:
            if button in (name, f"{name}={value}"):
                return action, self.values | ({name: value} if name else {})
        return None


class Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.address = page.request["PATH_INFO"] + "?" * bool(query := page.request["QUERY_STRING"])
        self.address += query
        self.found, self._form, self._select = [], None, None
        self.feed(re.sub(r"<template>.*?</template>", "", page.text, flags=re.DOTALL))

    def handle_starttag(self, tag, attrs):
        attrs, form = dict(attrs), self._form
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form" and attrs.get("method") == "post":
            self._form = Form(urljoin(self.address, attrs.get("action") or ""))
            self.found.append(self._form)
        elif form is None or "disabled" in attrs:
            return
        elif attrs.get("type", "submit" if tag == "button" else "") == "submit":
            form.buttons.append((name or "", value, attrs.get("formaction", form.action)))
        elif tag == "select":
            self._select, self._multiple = name, "multiple" in attrs
        elif tag == "option" and self._select:
            if "selected" in attrs or not (self._multiple or self._select in form.values):
                form.values[self._select] = [value]
        elif tag == "input" and name and attrs.get("type") != "file":
            ticks = attrs.get("type") in ("checkbox", "radio")
            if "checked" in attrs or not ticks:
                form.values.setdefault(name, []).append(value if "value" in attrs else "on" * ticks)

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form
        self._select = None if tag == "select" else self._select


def view_of(address):
    return resolve(urlsplit(address).path).view_name


def pressing(page, view, button=""):
    """What that button would send to that view."""
    pressed = (form.press(button) for form in Forms(page).found)
    found = [sent for sent in pressed if sent and view_of(sent[0]) == view]
    assert found, f"no button {button!r} for {view}: {build.text(page)}"
    return found[0]


def browser(user=None):
    client = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def same_browser(client):
    """For a second click, which goes with the cookies that the first went with."""
    twin = browser()
    twin.cookies = deepcopy(client.cookies)
    return twin
