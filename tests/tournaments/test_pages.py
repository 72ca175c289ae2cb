import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from players.models import Player, this_year
from tests import build
from tests.tournaments import events
from tests.tournaments.events import address
from tournaments import entries
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.models import Tournament

SETTINGS = {
    "name": "Open",
    "kind": "swiss",
    "starts_on": "2025-03-04",
    "planned_rounds": 5,
    "first_colour": "w",
}
FOR_THE_ROOM = [
    ("print_pairings", 1),
    ("print_result_sheet", 1),
    ("print_schedule",),
    ("print_crosstable",),
    ("tournament_trf",),
    ("projector",),
]
FOR_READING = [("tournament",), ("round", 1), ("standings",), ("crosstable",), ("entries",)]
# By format, and whether a round is paired: the pages that have nothing to offer then.
SENT_ELSEWHERE = {
    ("swiss", True): set(),
    ("swiss", False): {"edit_board", "take_back"},
    ("single", True): {"pair", "change_round", "take_back"},
    ("single", False): {"edit_board", "take_back"},
    ("night", True): {"pair", "tournament_settings", "edit_entry"},
    ("night", False): {"pair", "tournament_settings", "edit_board", "take_back"},
}


def tap(client, board, result):
    target = address("tap_result", board.round.tournament, board.pk)
    return client.post(target, {"result": result, "version": board.version}, follow=True)


def test_settings_take_tie_breaks_and_lists_as_people_type_them(pool, as_organizer):
    typed = {"tie_break_2": "DE", "tie_break_4": "BH", "rating_bands": "U1800; U1400", "ticket": 1}
    for _click in range(2):
        as_organizer.post(reverse("new_tournament", args=[pool.slug]), SETTINGS | typed)

    tournament = Tournament.objects.get()
    assert (chart_of(tournament).tie_breaks, tournament.rating_bands) == (
        ["DE", "BH"],
        [1400, 1800],
    )


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"kind": "single", "tie_break_1": "BH"}, "Buchholz cannot"),
        ({"tie_break_1": "SB", "tie_break_2": "SB"}, "in the list already"),
        ({"age_groups": "juniors"}, "numbers from 1 to 120"),
        ({"planned_rounds": 10**20}, "less than or equal to 40"),
    ],
)
def test_bad_settings_are_explained(pool, as_organizer, typed, error):
    page = as_organizer.post(reverse("new_tournament", args=[pool.slug]), SETTINGS | typed)
    assert error in build.text(page)
    assert not Tournament.objects.exists()


def test_under_way_the_name_and_rounds_can_change_but_not_the_format(pool, as_organizer):
    tournament = events.begin(pool, 4)
    events.finish_round(tournament)
    events.pair(tournament)
    page, typed = address("tournament_settings", tournament), {"name": "Cup", "kind": "single"}

    refused = as_organizer.post(page, SETTINGS | {"planned_rounds": 1})
    as_organizer.post(page, SETTINGS | typed | {"planned_rounds": 7})

    tournament.refresh_from_db()
    assert "2 rounds are paired already" in build.text(refused)
    assert (tournament.event.name, tournament.kind, tournament.planned_rounds) == (
        "Cup",
        "swiss",
        7,
    )


def test_before_play_the_format_can_change_and_shows_its_own_settings(pool, as_organizer):
    tournament = events.entered(pool, 4, "single")
    page = address("tournament_settings", tournament)
    opened = as_organizer.get(page)
    assert "planned_rounds" not in opened.text
    assert "planned_rounds" in as_organizer.get(page, {"kind": "swiss"}).text

    shown = opened.context["form"]["shown"].value()
    as_organizer.post(page, SETTINGS | {"planned_rounds": 3, "shown": shown})
    assert Tournament.objects.values_list("kind", "planned_rounds").get() == ("swiss", 3)


def test_the_second_of_two_organizers_is_told_and_overwrites_nothing(pool, as_organizer):
    board = events.board(events.begin(pool, 2), "Ann")

    tap(as_organizer, board, "1-0")
    agreeing, differing = tap(as_organizer, board, "1-0"), tap(as_organizer, board, "0-1")

    assert "Someone else" not in build.text(agreeing)
    assert "Someone else has entered 1–0 on board 1" in build.text(differing)
    assert pool.games.get().result == "1-0"


def test_a_result_for_a_board_whose_players_have_changed_is_refused(pool, as_organizer):
    tournament = events.begin(pool, 4)
    board = events.board(tournament, "Ann")
    swap = {"one": board.white_id, "other": events.entry(tournament, "Bob").pk, "action": "swap"}
    as_organizer.post(address("change_round", tournament, 1), swap)

    assert "Someone else has changed board 1" in build.text(tap(as_organizer, board, "1-0"))
    assert not pool.games.exists()


def test_two_organizers_ticks_add_up_and_a_stranger_is_added_once(pool, as_organizer):
    ann, bob = events.members(pool, 2)
    tonight = reverse("club_night", args=[pool.slug])

    for ticked in (ann, bob):
        as_organizer.post(tonight, {"ticked": ticked.pk, "stranger": "Zoe Quist"})

    night = Tournament.objects.get()
    assert [entry.player.name for entry in chart_of(night).active] == ["Ann", "Bob", "Zoe Quist"]
    assert as_organizer.get(tonight).url == night.get_absolute_url()


def test_pairing_twice_pairs_once(pool, as_organizer):
    tournament = events.entered(pool, 4)
    for _click in range(2):
        form = {"number": 1, "day": "2025-03-04"}
        page = as_organizer.post(address("pair", tournament), form, follow=True)

    assert "out of date" in build.text(page)
    assert tournament.rounds.count() == 1


def test_with_no_legal_pairing_the_nearest_is_offered_with_its_faults(pool, as_organizer):
    tournament = events.begin(pool, 2)
    events.finish_round(tournament)
    form = {"number": 2, "day": "2025-03-04"}

    refused = as_organizer.post(address("pair", tournament), form)
    assert "No legal pairing exists" in build.text(refused)
    assert tournament.rounds.count() == 1

    page = as_organizer.post(address("pair", tournament), form | {"method": "nearest"}, follow=True)
    assert "Bob and Ann have met before." in build.text(page)


def test_a_round_can_be_paired_wholly_by_hand(pool, as_organizer):
    tournament = events.entered(pool, 2)
    ann, bob = tournament.entries.all()

    form = {"number": 1, "day": "2025-03-04", "method": "by_hand"}
    page = as_organizer.post(address("pair", tournament), form)
    as_organizer.post(page.url, {"one": bob.pk, "other": ann.pk, "action": "pair"})

    assert events.pairings(tournament) == "Bob-Ann"


def test_a_players_page_takes_byes_and_pairs_to_keep_apart(pool, as_organizer):
    tournament = events.entered(pool, 5)
    ann, _bob, cyd, _dee, eli = tournament.entries.all()

    as_organizer.post(address("edit_entry", tournament, eli.pk), {"round_1": "H"})
    as_organizer.post(address("edit_entry", tournament, ann.pk), {"rating": 2000, "apart": cyd.pk})
    events.pair(tournament)

    assert events.pairings(tournament) == "Ann-Dee Cyd-Bob"
    assert events.points(tournament)["Eli"] == 0.5


def test_a_late_correction_is_previewed_then_noted_on_the_crosstable(pool, as_organizer):
    tournament = events.begin(pool, 2)
    events.finish_round(tournament)
    build.game(pool, "Ann", "1-0", "Bob", timezone.localdate())
    board = events.board(tournament, "Ann")
    form = {"version": board.version, "white": "as_paired", "result": "0-1", "day": "2025-03-04"}

    build.confirm(
        as_organizer, address("edit_board", tournament, board.pk), form | {"changes": "ratings"}
    )

    page = build.text(as_organizer.get(address("crosstable", tournament)))
    assert "Corrected to 0–1 for ratings only; it counts here as 1–0." in page


def test_a_side_game_sent_twice_counts_once(pool, as_organizer):
    tournament = events.begin(pool, 2)
    form = {"white": "Ann", "black": "Zoe", "result": "1-0", "day": "2025-03-04", "ticket": 1}
    for _click in range(2):
        page = as_organizer.post(address("side_game", tournament), form, follow=True)

    assert pool.games.count() == 1
    assert "Side games" in build.text(page)


def test_a_tie_break_opens_to_its_terms(pool, as_visitor):
    tournament = events.begin(pool, 3)
    events.finish_round(tournament)
    card = events.entry(tournament, "Bob").get_absolute_url()

    assert f"{card}#buchholz" in as_visitor.get(address("standings", tournament)).text
    assert "Buchholz 1.0 The opponents' scores, added up. 1 Ann 1" in build.text(
        as_visitor.get(card)
    )


def test_rating_bands_are_public_and_age_groups_are_not(pool, as_organizer, as_visitor):
    build.player("Bob", birth_year=1950)
    tournament = events.begin(pool, 4, rating_bands=[1950], age_groups=[65])

    def listed(client, key):
        page = client.get(address("standings", tournament), {"list": key})
        return [line.entry.player.name for line in page.context["lines"]]

    assert listed(as_visitor, "rating-1950") == ["Cyd", "Dee"]
    assert listed(as_organizer, "age-65") == ["Bob"]
    assert listed(as_visitor, "age-65") == ["Ann", "Bob", "Cyd", "Dee"]


def test_a_juniors_name_leaves_the_organizers_pages_only_by_choice(pool, as_organizer, as_visitor):
    born = this_year() - 11
    junior = build.player("Zebedee Quill", birth_year=born, fide_id=7654321)
    tournament = events.begin(pool, [*events.members(pool, 3), build.member(pool, junior)])
    events.finish_round(tournament)
    room = [address(name, tournament, *args) for name, *args in FOR_THE_ROOM]
    room.append(reverse("print_ratings", args=[pool.slug]))
    reading = [address(name, tournament, *args) for name, *args in FOR_READING]
    reading += [events.entry(tournament, "Zebedee Quill").get_absolute_url()]

    for page in room + reading:
        seen = as_visitor.get(page, {"names": "real"}).text
        assert f"Private player {junior.pk}" in seen
        assert not any(secret in seen for secret in ("Zebedee", "7654321", f" {born} "))
        assert ("Zebedee" in as_organizer.get(page).text) == (page in reading)
        never = page.endswith("projector/")
        assert ("Zebedee" in as_organizer.get(page, {"names": "real"}).text) != never


def test_a_message_for_the_organizer_never_shows_on_the_projector(pool, as_organizer):
    night = club_night.open_night(pool, build.DAY)
    entries.change_players(night, events.members(pool, 3))
    club_night.pair_next_game(night, 1)
    junior = build.member(pool, build.player("Zebedee Quill", private=True))

    as_organizer.post(address("choose_players", night), {"ticked": junior.pk})

    assert "Zebedee" not in as_organizer.get(address("projector", night)).text
    assert "Board 2: Zebedee Quill" in build.text(as_organizer.get(night.get_absolute_url()))


def test_the_chat_summary_tells_the_night(pool, as_organizer):
    night = club_night.open_night(pool, build.DAY)
    entries.change_players(night, events.members(pool, 2))
    club_night.pair_next_game(night, 1)
    events.finish_round(night)
    gain, loss = build.ratings(pool)["Bob"] - 1950, 2000 - build.ratings(pool)["Ann"]

    page = as_organizer.get(address("chat_summary", night), follow=True)

    assert page.context["text"].endswith(
        f"Friendly games · Game 1\nBob 1–0 Ann\n\nMovers\nBob {1950 + gain} (+{gain})\n\n"
        "http://testserver/pools/ladder/nights/2025-03-04/"
    )
    assert f"Bob +{gain} 1–0 Ann −{loss}" in build.text(page)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["swiss", "single"])
def test_no_pages_queries_grow_with_the_field(pool, as_organizer, kind):
    players = events.members(pool, 9)

    def queries(count):
        tournament = events.begin(pool, players[:count], kind)
        events.finish_round(tournament)
        counts = {}
        for name, *args in [*FOR_THE_ROOM, *FOR_READING, ("choose_players",)]:
            with CaptureQueriesContext(connection) as captured:
                as_organizer.get(address(name, tournament, *args))
            counts[name] = len(captured)
        return counts

    assert queries(3) == queries(9)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["swiss", "single", "night"])
@pytest.mark.parametrize(("players", "junk"), [(0, "1"), (3, ""), (3, "9" * 30), (3, "a\0b")])
def test_no_form_gives_a_server_error_whatever_it_is_sent(pool, as_organizer, kind, players, junk):
    tournament = events.entered(pool, players, kind)
    as_organizer.post(address("pair", tournament), {"number": 1, "day": "2025-03-04"})
    chart = chart_of(tournament)
    entry, board = (rows[0].pk if rows else 0 for rows in (chart.entries, chart.boards))
    fields = "number day method absent one other version result white black ticked ticked_before"
    form = dict.fromkeys([*fields.split(), "earlier", "rating", "apart", "round_2", "name"], junk)
    if chart.boards:
        form["version"] = chart.boards[0].version
    pages = [
        *FOR_THE_ROOM,
        *FOR_READING,
        *[(name,) for name in ("pair", "choose_players", "side_game", "tournament_settings")],
        *[(name, board) for name in ("edit_board", "tap_result")],
        ("edit_entry", entry),
        *[(name, 1) for name in ("change_round", "date_round", "take_back")],
    ]

    def answers(send, pages, *data):
        return {name: send(address(name, tournament, *args), *data) for name, *args in pages}

    missing, elsewhere = set(), {"tap_result"} | SENT_ELSEWHERE[kind, bool(players)]
    if not players:
        missing = {"round", "print_pairings", "print_result_sheet", "change_round", "date_round"}
        missing.add("edit_entry")
    expected = dict.fromkeys(missing, 404) | dict.fromkeys(elsewhere, 302)
    for name, page in answers(as_organizer.get, pages).items():
        assert page.status_code == expected.get(name, 200), name
    forms = pages[len(FOR_THE_ROOM + FOR_READING) :]
    # Taking back needs no field, an entry may be left empty, and a pairing is out of date.
    expected |= {"take_back": 302}
    expected |= {"pair": 302} if players else {}
    expected |= {"edit_entry": 302} if not junk and players else {}
    for name, page in answers(as_organizer.post, forms, form).items():
        assert page.status_code == expected.get(name, 200), name
    assert (pool.games.count(), Player.objects.count()) == (0, players)
