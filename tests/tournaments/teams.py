"""Short ways to fill in a match card, through its form."""

from django.urls import reverse

from tests import build
from tests.tournaments import events
from tournaments.format import chart_of
from tournaments.forms.matches import COLUMNS


def address(name, match, *args):
    return reverse(name, args=[match.tournament.pool.slug, match.tournament_id, match.pk, *args])


def typed(*boards):
    """Each as "Ann, Gus Grey, 1800, id, 1-0", with as many of the middle cells as it needs."""
    data = {}
    for number, board in enumerate(boards, 1):
        if board is not None:
            *cells, result = (cell.strip() for cell in board.split(","))
            cells = [*cells, "", "", "", ""][:4]
            data |= zip((f"{key}-{number}" for key in COLUMNS), [*cells, result], strict=True)
    return data


def filled(client, page, boards, fields):
    form = client.get(page).context["form"]
    shown = {field.name: field.value() for field in form}
    data = shown | build.hidden_fields(client, page) | typed(*boards) | fields
    return {name: value for name, value in data.items() if value is not None and value is not False}


def send(client, page, *boards, **fields):
    """Press Save, and Save again on any preview."""
    data = filled(client, page, boards, fields)
    answer = client.post(page, data)
    if answer.status_code == 200 and answer.context["preview"]:
        return client.post(page, data | {"confirm": answer.context["preview"].digest})
    return answer


def play(client, team, *boards, **fields):
    fields = {"opponent": "Rivertown", "day": build.DAY, **fields}
    answer = send(client, events.address("new_match", team), *boards, **fields)
    assert answer.status_code == 302, build.text(answer)
    return team.matches.latest("pk")


def correct(client, match, *boards, **fields):
    """None leaves a board as it is."""
    answer = send(client, address("edit_match", match), *boards, **fields)
    assert answer.status_code == 302, build.text(answer)


def card(match):
    return next(card for card in chart_of(match.tournament).cards if card.match == match)
