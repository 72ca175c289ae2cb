"""Absurd values in each field of each form give a message: never a 500, never live markup."""

import pytest
from django.contrib import admin
from django.urls import reverse

from tests import build
from tests.sweeps.conftest import undone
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
}
# For what a browser would not let anyone type into: hidden fields, choices and buttons.
TAMPERED = [AWKWARD, "a\0b", "9" * 30, "-1", "²"]
PLAUSIBLE = {"text": "Cyd", "date": build.DAY, "password": build.PASSWORD}
PARAMETERS = [
    *("q", "sort", "page", "as_of", "date", "event", "opponent", "game", "next", "preset"),
    *("names", "first", "second", "more"),
]


def send(client, method, address, data):
    with undone():
        response = getattr(client, method)(address, data, follow=True)
        # Through the preview too, to the saving.
        if preview := response.context and response.context.get("preview"):
            response = client.post(address, {**data, "confirm": preview.digest}, follow=True)
        assert response.status_code < 500, (address, data)
        if "html" in response["Content-Type"]:
            assert LIVE_MARKUP not in contents(response), (address, data)
        return response


def attempts(form):
    """The form filled in sensibly, but for one field at a time."""
    fields = {
        name: field
        for name, field in form.fields.items()
        if name != "csrfmiddlewaretoken"
        and not name.startswith(tuple(f"form-{n}" for n in "1234_"))
    }
    filled = {name: value or PLAUSIBLE.get(kind, "") for name, (kind, value) in fields.items()}
    filled = {
        name: value for name, value in filled.items() if value and fields[name][0] != "submit"
    }
    filled |= {name: "Dee" for name in filled if name.endswith("black") and filled[name] == "Cyd"}
    for name, (kind, _) in fields.items():
        for value in HOSTILE.get(kind, TAMPERED) if kind != "checkbox" else ["on"]:
            yield {**filled, name: value}


@pytest.mark.parametrize("name", patterns())
def test_each_form(db, world, name):
    role = "member" if "report_" in name or name in ("me", "dispute_report") else "admin"
    client, address = world.client(role), world.address(name, role)
    page = send(client, "get", address, {})
    for value in (AWKWARD, "9" * 30, "9999-12-31", "\0"):
        send(client, "get", address, dict.fromkeys(PARAMETERS, value))
    if "html" not in page["Content-Type"] or page.redirect_chain:
        return
    forms = {(form.method, *form.fields): form for form in Page(address, page.text).forms}
    for form in forms.values():
        if form.action != reverse("sign_out"):
            for data in attempts(form):
                send(world.client(role), form.method, form.action.partition("?")[0], data)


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
