"""Absurd values in each field of each form give a message: never a 500, never live markup."""

from copy import deepcopy

import pytest
from django.contrib import admin
from django.urls import reverse

from tests import build
from tests.sweeps.conftest import undone
from tests.sweeps.forms.browsing import view_of
from tests.sweeps.forms.cases import CASES
from tests.sweeps.forms.sender import Sender, each_form, said
from tests.sweeps.pages import Page, contents
from tests.world import AWKWARD, patterns

LIVE_MARKUP = '<b class="hostile">'
TEXTS = [AWKWARD, "a\0b", "%s {0} %(x)d \\", "\u202e" + "ß" * 3000]
NUMBERS = ["-1", "9" * 30, "1e308", "nan", "²"]
DATES = ["0001-01-01", "9999-12-31", "1400-01-01"]
HOSTILE = {
    "number": [*NUMBERS, "0"],
    "date": DATES,
    "text": TEXTS,
    "textarea": TEXTS,
    "search": TEXTS,
    "checkbox": ["on"],
}
# For what a browser would not let anyone type into: hidden fields, choices and buttons.
TAMPERED = [AWKWARD, "a\0b", "9" * 30, "-1", "²"]
PLAUSIBLE = {"text": "Cyd", "date": build.DAY, "password": build.PASSWORD}
MORE_ROWS = tuple(f"form-{n}" for n in "1234_")
PARAMETERS = [
    *("q", "sort", "page", "as_of", "date", "event", "opponent", "game", "next", "preset"),
    *("names", "first", "second", "more"),
]


def send(client, method, address, data):
    cookies = deepcopy(client.cookies)
    with undone():
        response = getattr(client, method)(address, data, follow=True)
        # Through the preview too, to the saving.
        if preview := response.context and response.context.get("preview"):
            response = client.post(address, {**data, "confirm": preview.digest}, follow=True)
        assert response.status_code < 500, (address, data)
        if "html" in response["Content-Type"]:
            assert LIVE_MARKUP not in contents(response), (address, data)
    client.cookies = cookies
    return response


def forms_on(page):
    """Each once, from wherever the page has led."""
    found = Page(page.wsgi_request.get_full_path(), page.text).forms
    return {(form.method, view_of(form.action), *form.fields): form for form in found}.values()


def sensibly(form):
    filled = {
        name: value or PLAUSIBLE.get(kind, "")
        for name, (kind, value) in form.fields.items()
        if kind != "submit" and not name.startswith(MORE_ROWS)
    }
    filled |= {name: "Dee" for name in filled if name.endswith("black") and filled[name] == "Cyd"}
    return {name: value for name, value in filled.items() if value}


def spoil_each_field(client, form, address, filled):
    for name, (kind, _) in form.fields.items():
        if name == "csrfmiddlewaretoken" or name.startswith(MORE_ROWS):
            continue
        if kind == "select" and address.startswith("/admin/"):
            # Django's own autocomplete fails on an id that is no number, which no browser sends.
            continue
        for value in HOSTILE.get(kind, TAMPERED):
            page = send(client, form.method, address, {**filled, name: value})
            # What a person can type gets an answer on the form, and no error page.
            if kind in HOSTILE and "\0" not in value:
                assert page.status_code == 200, (name, value)


def is_for(case, form):
    button = case.button.partition("=")[0]
    goes_there = case.view in map(view_of, {form.action, *form.other_actions})
    return form.method == "post" and goes_there and (not button or button in form.fields)


@each_form
def test_each_form_that_would_have_saved(club, case):
    """One field is spoilt at a time, so that nothing else stops it short of the saving."""
    sender = Sender(case, club, previewing=False)
    assert case.says in said(send(sender.client, "post", sender.address, sender.data))
    forms = [form for form in forms_on(sender.page) if is_for(case, form)]
    assert forms
    for form in forms:
        spoil_each_field(sender.client, form, sender.address, sender.data)


@pytest.mark.parametrize("name", patterns())
def test_each_address_and_its_other_forms(db, world, name):
    role = "member" if "report_" in name or name in ("me", "dispute_report") else "admin"
    client, address = world.client(role), world.address(name, role)
    page = send(client, "get", address, {})
    for value in (AWKWARD, "9" * 30, "9999-12-31", "\0"):
        send(client, "get", address, dict.fromkeys(PARAMETERS, value))
    # A restore cannot run inside a test's transaction.
    if "html" not in page["Content-Type"] or name == "restore_backup":
        return
    done = [case for case in CASES if (case.page or case.view) == name and not case.before]
    for form in forms_on(page):
        if form.action != reverse("sign_out") and not any(is_for(case, form) for case in done):
            spoil_each_field(client, form, form.action.partition("?")[0], sensibly(form))


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model._meta.label)
def test_each_page_of_the_django_admin(db, world, model):
    client, prefix = (
        world.client("admin"),
        f"admin:{model._meta.app_label}_{model._meta.model_name}",
    )
    assert send(client, "get", reverse(f"{prefix}_changelist"), {"q": AWKWARD}).status_code == 200
    send(client, "post", reverse(f"{prefix}_add"), {})
    if row := model.objects.last():
        address = reverse(f"{prefix}_change", args=[row.pk])
        page = send(client, "get", address, {})
        assert page.status_code == 200
        unchanged = {
            key: value for key, (_, value) in Page(address, page.text).forms[-1].fields.items()
        }
        send(
            client,
            "post",
            address,
            {key: value for key, value in unchanged.items() if key[0] != "_"},
        )
        send(client, "post", reverse(f"{prefix}_delete", args=[row.pk]), {"post": "yes"})
