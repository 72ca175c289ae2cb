import io

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.urls import reverse

from clubrating import accounts
from clubrating.models import Link
from games import ledger
from games.identity.anonymizing import anonymize
from games.identity.mentions import Mentions
from games.identity.merging import merge
from games.models import Adjustment, Event, RatingChange
from players.models import Player, Spelling
from players.names import fold
from players.viewer import Viewer
from tests import build
from tests.games.identity import dump
from tests.tournaments import events

NAME = "Zébulon Quixote"
TELLTALES = ["bulon", "quixote", "kishot", "zeb", "windmill", "98765432", "55544433"]


def address(pool, player):
    return reverse("anonymize_player", args=[pool.slug, player.pk])


def as_offered(client, address):
    form = client.get(address).context["form"]
    return client.post(address, {field.name: "on" for field in form if field.initial} | {"sure": 1})


def telltales():
    tables = dump.every_table()
    # Sessions are in base 64, which spells a short word by chance.
    tables["django_session"] = fold(repr([each.get_decoded() for each in Session.objects.all()]))
    return {(table, word) for table in tables for word in TELLTALES if word in tables[table]}


def lines():
    return list(RatingChange.objects.order_by("player_id", "pool_id", "number").values())


@pytest.fixture
def zebulon(pool, as_admin, tmp_path):
    """With his name in as many places as it can get to."""
    player = build.player("Zebulon Kishot", fide_id=55544433, note="windmill keeper")
    player.name, player.fide_id = NAME, 98765432
    player.save()
    event = Event.objects.create(pool=pool, name="The Quixote, Zebulon Memorial")
    game = build.game(pool, player, "1-0", "Ann", event=event, round="Quixote's round")
    game.result, game.change_reason = "0-1", "ZEBULON QUIXOTE (98765432) rang"
    game.save()
    Adjustment.objects.create(
        pool=pool, player=game.black, day=build.DAY, points=5, reason="drove Zébulon home"
    )
    build.member(pool, build.player("Sancho", note="works for Zebulon Quixote"))
    merge(player, build.game(pool, "Zeb Quixote", "1/2", "Bob").white)
    merge(game.black, build.member(pool, build.player("Anne", note="Zeb Quixote's aunt")))
    events.begin(pool, [player, game.black], name="Zébulon Quixote Cup")
    pool.seasons.create(name="Quixote's year", starts_on=build.DAY, ends_on=build.DAY)
    sheet = tmp_path / "zeb_quixote.csv"
    sheet.write_text(f"date,white,black,result\n2025-01-20,{NAME},Bob,1-0\n", encoding="utf-8")
    call_command("import_games", pool.slug, sheet, stdout=io.StringIO())
    pool.import_drafts.create(user=User.objects.get(username="ada"), data=sheet.read_bytes())
    pool.reports.create(
        reporter=player,
        opponent=game.black,
        reporter_is_white=True,
        result="1-0",
        played_on=build.DAY,
        objection="Zebulon lost",
    )
    Spelling.objects.create(player=player, key="z.quixote")
    Link.issue(Link.Purpose.CLAIM, player=player, pool=pool)
    account = build.account("zquixote", plays=player)
    accounts.add_organizer(pool, account)
    accounts.remove_organizer(pool, account)
    User.objects.filter(pk=account.pk).update(email="zebulon@example.org")
    in_admin = reverse("admin:players_player_change", args=[player.pk])
    typed = {"name": NAME, "fide_id": 98765432, "user": account.pk}
    assert as_admin.post(in_admin, typed, follow=True).redirect_chain
    return Player.objects.get(pk=player.pk)


@pytest.mark.parametrize("role", ["as_organizer", "as_admin"])
def test_no_table_holds_the_name_afterwards(pool, zebulon, role, request):
    client, before = request.getfixturevalue(role), lines()
    assert {word for _, word in telltales()} == set(TELLTALES)

    assert as_offered(client, address(pool, zebulon)).status_code == 302

    assert telltales() == set()
    assert lines() == before
    assert not Link.objects.exists()
    assert not User.objects.get(pk=zebulon.user_id).is_active
    assert Event.objects.earliest("pk").name == f"The Anonymous {zebulon.pk} Memorial"
    log = build.text(client.get(reverse("change_log", args=[pool.slug])))
    assert f"Anonymized: Anonymous {zebulon.pk}" in log


def test_the_page_warns_of_backups_and_waits_for_a_tick(pool, zebulon, as_organizer):
    page = build.text(as_organizer.post(address(pool, zebulon), {"word-quixote": "on"}))

    assert "Downloads made before now still hold the name, as do backups" in page
    assert "“drove Zébulon home”" in page
    assert "Tick this to go on" in page
    assert Player.objects.filter(name=NAME).exists()


@pytest.mark.parametrize(
    ("preset", "opening", "born", "stays"),
    [
        ("fide", 1800, 2012, True),
        ("fide", 1800, 1970, False),
        ("uschess", None, 2012, True),
        ("club", 1800, 2012, False),
    ],
)
def test_the_birth_year_stays_only_if_ratings_rest_on_it(db, preset, opening, born, stays):
    pool = build.pool(preset=preset)
    player = build.member(
        pool, build.player(NAME, birth_year=born), rating=opening, games=50 if opening else 0
    )
    build.member(pool, "Ann", rating=opening, games=50 if opening else 0)
    for month in 1, 2, 3:
        build.game(pool, player, "1-0", "Ann", build.DAY.replace(month=month))
    before = lines()

    anonymize(player, Viewer.operator())

    assert lines() == before
    assert ledger.verify(pool) == 0
    assert Player.objects.get(pk=player.pk).birth_year == (born if stays else None)


def test_namesakes_and_other_peoples_pools_are_left_alone(pool, as_organizer):
    player = build.member(pool, "Theresa May")
    namesake = build.member(pool, Player.objects.create(name="Theresa May"))
    ours = Event.objects.create(pool=pool, name="May <b>blitz</b>")
    theirs = Event.objects.create(pool=build.pool("other"), name="Theresa May Cup")
    assert "May &lt;b&gt;blitz" in as_organizer.get(address(pool, player)).text

    as_offered(as_organizer, address(pool, player))

    assert Player.objects.get(name="Theresa May") == namesake
    assert namesake.log.last().changes["name"] == [None, "Theresa May"]
    assert {event.name for event in Event.objects.all()} == {ours.name, theirs.name}


def test_an_organizers_account_is_untied_and_stays_open(pool, organizer):
    player = build.member(pool, build.player(NAME, user=organizer))

    assert anonymize(player, Viewer.operator()).user is None

    assert User.objects.get(username="olive").is_active


def test_a_player_shared_with_another_pool_takes_an_admin(pool, as_organizer):
    player = build.member(build.pool("other"), build.member(pool, NAME))

    assert as_organizer.post(address(pool, player), {"sure": "on"}).status_code == 403


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Ann Lee", "ann  LEE v Joann Lee v Ann Leeson", "X v Joann Lee v Ann Leeson"),
        ("Réti, Richard", "richard_reti.pgn, Re\u0301ti Richard!", "X.pgn, X!"),
        ("Jo Strauß", "Maß für JO STRAUSS ½", "Maß für X ½"),
        ("侯逸凡", "这是侯逸凡的棋", "这是X的棋"),
        ("12", "2025-12-01", "2025-12-01"),
        ("?", "why?", "why?"),
    ],
)
def test_a_name_is_found_however_it_is_written(name, text, expected):
    assert Mentions([name]).replace(text, "X") == expected
