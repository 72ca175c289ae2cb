import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games import ledger
from tests import build
from tests.tournaments import events
from tests.tournaments.room import hall
from tournaments import entries, results
from tournaments.format import chart_of
from tournaments.formats import club_night


def slides(client, pool):
    return client.get(reverse("tv", args=[pool.slug])).context["slides"]


def test_a_long_list_is_paged_evenly_and_misses_no_board(pool, as_visitor):
    night = hall.night(pool, 2)
    with ledger.batch(pool):
        entries.change_players(night, [build.member(pool, f"Pupil {n}") for n in range(48)])
    shown = slides(as_visitor, pool)
    assert [len(slide.lines) for slide in shown] == [9, 8, 8]
    assert [line.mark for slide in shown for line in slide.lines] == list(range(1, 26))


def test_it_turns_through_boards_table_and_gains(pool, as_visitor):
    night = hall.night(pool, 2)
    board = events.board(night, "Ann")
    results.enter_result(board, "1-0" if board.white.player.name == "Bob" else "0-1")
    _boards, table, movers = slides(as_visitor, pool)
    assert [line[:3] for line in table.lines] == [(1, "Bob", "1"), (2, "Ann", "0")]
    assert [(line.first, line.second) for line in movers.lines] == [
        ("Bob", build.ratings(pool)["Bob"])
    ]

    type(pool).objects.update(hide_ratings=True)
    assert [slide.kind for slide in slides(as_visitor, pool)] == ["boards", "table"]


def test_before_pairing_only_the_rooms_own_tv_says_who_is_here(pool, organizer, kiosk, as_visitor):
    events.season(pool, "keizer", 2)
    hall.at_the_door(kiosk, "Ann")
    tv = hall.device(pool, organizer, "tv")
    assert "Who is here Ladder Ann" in build.text(tv.get(reverse("room")))
    assert slides(as_visitor, pool) == []


def test_its_code_is_the_public_address_whatever_pass_it_holds(pool, organizer, settings):
    settings.PUBLIC_URL = "https://club.example"
    tv = hall.device(pool, organizer, "tv")
    public, rooms = tv.get(reverse("tv", args=[pool.slug])), tv.get(reverse("room"))
    assert "<svg" in rooms.context["qr"]
    assert rooms.context["qr"] == public.context["qr"]


@pytest.mark.parametrize("page", ["tv", "tonight", "pairings", "room"])
def test_an_unchanged_page_is_not_drawn_again(transactional_db, pool, kiosk, page):
    night = hall.night(pool)
    args = {"room": [], "pairings": [pool.slug, night.pk]}.get(page, [pool.slug])

    def ask(edition):
        return kiosk.get(reverse(page, args=args), headers={"If-None-Match": edition})

    ask('""')
    edition = ask('""')["ETag"]
    with CaptureQueriesContext(connection) as queries:
        status = ask(edition).status_code
    # On PostgreSQL, a write to any database of the server counts, such as another test's.
    if connection.vendor == "sqlite":
        assert (status, len(queries)) == (304, 3)

    results.enter_result(chart_of(night).open_boards[0], "1/2")
    assert "½–½" in ask(edition).text


def test_an_edition_is_one_readers_alone(transactional_db, pool, as_organizer, as_visitor):
    address = reverse("tonight", args=[pool.slug])
    as_organizer.get(address)
    edition = as_organizer.get(address)["ETag"]
    assert as_visitor.get(address, headers={"If-None-Match": edition}).status_code == 200


def test_asking_again_takes_no_message_from_the_next_page(pool, as_organizer):
    night = club_night.open_night(pool, build.DAY)
    as_organizer.post(reverse("screens", args=[pool.slug]), {"job": "phones"})
    as_organizer.get(night.get_absolute_url(), headers={"If-None-Match": '""'})
    assert "can now check in" in build.text(as_organizer.get(pool.get_absolute_url()))


def test_a_drawing_is_shared_only_by_those_who_see_the_same_names(
    transactional_db, pool, as_organizer, as_visitor
):
    hall.night(pool, 2)
    ann, bob = build.player("Ann"), build.player("Bob")
    ann.private = True
    phones = {
        "organizer": as_organizer,
        "ann": build.signed_in(build.account("one", plays=ann)),
        "bob": build.signed_in(build.account("two", plays=bob)),
        "visitor": as_visitor,
    }
    for name in ("tonight", "tonight", "pairings"):
        args = [pool.slug] if name == "tonight" else [pool.slug, pool.tournaments.get().pk]
        pages = {who: phone.get(reverse(name, args=args)) for who, phone in phones.items()}
        assert [who for who, page in pages.items() if "Ann" in page.text] == ["organizer", "ann"]


def test_it_has_no_code_that_would_lead_to_pseudonyms_alone(pool, as_visitor, settings):
    settings.PUBLIC_URL = "https://club.example"
    type(pool).objects.update(private_newcomers=True)
    assert 'class="qr"' not in as_visitor.get(reverse("tv", args=[pool.slug])).text
