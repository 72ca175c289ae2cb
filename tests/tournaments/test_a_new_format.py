"""All that a format takes is one class: this file has nothing else that the site knows of."""

import pytest
from django import forms
from django.urls import reverse

from tests import build
from tests.tournaments import events
from tests.tournaments.events import address
from tournaments.arbiter.crosstable import Points
from tournaments.format import Format, chart_of
from tournaments.forms.pairing import RoundForm
from tournaments.forms.settings import ROUNDS
from tournaments.models import FORMATS, Tournament


class KingOfTheHill(Format):
    """Neighbours in the table meet, however often they have before."""

    key = "hill"
    title = "King of the hill"
    settings = {
        "planned_rounds": ROUNDS,
        "prize": forms.IntegerField(label="A win pays", initial=2),
    }
    most_players = 5
    pairing_form = RoundForm
    round_name = "Climb %(number)d"

    @property
    def points(self):
        return Points(win=self.setting("prize"), draw=1, bye=1)

    def pair(self, present, method):
        order = sorted(
            (entry.number for entry in present), key=lambda n: -self.crosstable.totals[n]
        )
        return list(zip(order[::2], [*order[1::2], None], strict=False))


@pytest.fixture
def hill(pool, as_organizer, monkeypatch):
    monkeypatch.setitem(FORMATS, KingOfTheHill.key, KingOfTheHill)
    new = reverse("new_tournament", args=[pool.slug])
    assert "King of the hill" in as_organizer.get(new).text
    assert "A win pays" in as_organizer.get(new, {"kind": "hill"}).text
    typed = {
        "name": "Hill",
        "kind": "hill",
        "starts_on": build.DAY,
        "planned_rounds": 2,
        "prize": 5,
    }
    as_organizer.post(new, typed)
    return Tournament.objects.get()


def test_it_runs_from_its_settings_to_its_final_table(hill, pool, as_organizer, as_visitor):
    ticked = [player.pk for player in events.members(pool, 5)]
    as_organizer.post(address("choose_players", hill), {"ticked": ticked})
    for number, expected in (1, "Ann-Bob Cyd-Dee"), (2, "Bob-Dee Eli-Ann"):
        assert f"Pair round {number}" in build.text(as_organizer.get(address("pair", hill)))
        as_organizer.post(address("pair", hill), {"number": number, "day": build.DAY})
        assert events.pairings(hill) == expected
        for board in chart_of(hill).open_boards:
            tap = {"result": "0-1", "version": board.version}
            as_organizer.post(address("tap_result", hill, board.pk), tap)

    table = [(row["name"], row["points"]) for row in events.exported_standings(pool)]
    assert table == [("Dee", "10"), ("Ann", "5"), ("Bob", "5"), ("Cyd", "1"), ("Eli", "1")]
    assert "Final standings" in build.text(as_visitor.get(hill.get_absolute_url()))
    assert "Climb 2" in build.text(as_visitor.get(address("print_pairings", hill, 2)))
    pages = [address(name, hill) for name in ("crosstable", "entries", "projector", "chat_summary")]
    for page in [*pages, events.entry(hill, "Dee").get_absolute_url()]:
        assert "Dee" in as_visitor.get(page, follow=True).text
    assert pool.games.count() == 4


def test_its_limit_holds(hill, pool, as_organizer):
    ticked = [player.pk for player in events.members(pool, 6)]
    page = as_organizer.post(address("choose_players", hill), {"ticked": ticked})
    assert "at most 5 players" in build.text(page)
