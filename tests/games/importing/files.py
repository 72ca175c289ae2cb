"""Small files to import, and short ways through the pages."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.importing.undoing import undo
from players.viewer import Viewer


def sheet(*rows):
    """From rows such as "4 Ann 1-0 Bob", where 4 is a day of March 2025."""
    lines = ["date,white,black,result"]
    for row in rows:
        day, white, result, black = row.split()
        lines.append(f"2025-03-{day:0>2},{white},{black},{result}")
    return "\n".join(lines) + "\n"


def stored(pool):
    """The pool's games in order, written as `sheet` takes them."""
    games = pool.games.select_related("white", "black")
    return [f"{g.played_on.day} {g.white.name} {g.result} {g.black.name}" for g in games]


def members(pool):
    return sorted(pool.memberships.values_list("player__name", flat=True))


def undo_latest(pool):
    return undo(pool.imports.first(), Viewer.operator())


def trf(*entrants):
    """From (name, FIDE id, birth year, *rounds)."""
    lines = ["012 Spring Cup", "042 2025/03/04"]
    for number, (name, fide_id, born, *cells) in enumerate(entrants, 1):
        start = f"001 {number:4} m    {name:33} 1700 ENG {fide_id:11} {born}/01/31  0.0 {number:4}"
        lines.append(start + "".join(f"  {cell:>8}" for cell in cells))
    return "\n".join(lines) + "\n"


def upload(client, pool, content, kind="games", name="results.csv"):
    """The first page that stops for the user."""
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    return client.post(
        reverse("imports", args=[pool.slug]), {"kind": kind, "file": file}, follow=True
    )


def step(page):
    return page.resolver_match.url_name.removeprefix("import_")


def send(page, **data):
    """Send the page's form as it stands, but for `data`."""
    form = page.context.get("form") or ()
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    shown |= {field.name: 0 for field in form if field.name == "header_row" and not field.value()}
    shown["csrfmiddlewaretoken"] = "unchecked"
    return page.client.post(page.request["PATH_INFO"], shown | data, follow=True)


def confirm(page, **data):
    assert step(page) == "review"
    return send(page, confirm=page.context["plan_digest"], **data)


def answer(page, name, choice):
    """Form data that answers the question about `name` by the choice that starts with `choice`."""
    field = next(field for asked, field in page.context["form"].questions if asked.text == name)
    return {field.name: next(key for key, label in field.field.choices if label.startswith(choice))}
