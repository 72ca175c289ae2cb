"""Sending one of the cases, and seeing what it did."""

import html

import pytest
from django.apps import apps
from django.utils.html import strip_tags

from tests.sweeps.conftest import undone
from tests.sweeps.forms.browsing import browser, pressing, same_browser
from tests.sweeps.forms.cases import CASES

each_form = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
NOT_THE_CLUBS = ("sessions", "axes")


def rows():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in NOT_THE_CLUBS and model.__name__ != "Sending"
    }


def counts():
    return {table: len(found) for table, found in rows().items()}


def said(response):
    assert response.status_code < 500
    return " ".join(html.unescape(strip_tags(response.text.replace("<", " <"))).split())


class Sender:
    """Has the form filled in, and previewed if it is, with a finger on the last button."""

    def __init__(self, case, world, previewing=True):
        if case.before:
            case.before(world)
        self.user = None if case.role == "visitor" else world.users[case.role]
        self.client = browser(self.user)
        page = case.page or case.view
        address = page(world) if callable(page) else world.address(page, case.role)
        self.typed = case.typed(world) if callable(case.typed) else case.typed
        self.page = self.client.get(address)
        self.address, data = pressing(self.page, case.view, case.button)
        self.data = data | self.typed
        if case.previewed and previewing:
            self.address, self.data = pressing(self.send(), case.view, "confirm")

    def send(self, client=None):
        return (client or self.client).post(self.address, self.data, follow=True)

    def counts_after_one(self):
        with undone():
            self.send(same_browser(self.client))
            return counts()
