import threading
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from clubrating.backups import folder
from clubrating.backups.restoring import restore
from games import ledger
from games.identity.anonymizing import anonymize
from games.identity.merging import merge, undo
from games.importing.undoing import undo as undo_import
from players.viewer import Viewer
from pools.models import Club
from publishing.chat import outbox
from publishing.chat.models import PostingChoice
from publishing.chat.posting import post_due
from tests import build
from tests.build import DAY
from tests.publishing.chat.mock_service import HANG_UP
from tests.sweeps.forms.cases import change

RECAP = "Ladder · Tuesday 4 March 2025"


def play(pool, day=DAY):
    return [build.game(pool, "Ann", "1-0", name, day) for name in ("Bob", "Cyd", "Dee")]


def headings(chat):
    return [text.partition("\n")[0] for text in chat.arrived]


@pytest.mark.parametrize("fault", [503, HANG_UP])
def test_after_an_outage_every_message_arrives_once_and_in_order(chat, pool, wait, fault):
    build.game(pool, "Ann", "1-0", "Bob")
    wait(minutes=1)
    chat.status = fault
    build.game(pool, "Cyd", "0-1", "Ann")
    wait(minutes=1)
    outbox.post_recap(pool, DAY)
    build.game(pool, "Bob", "1/2", "Cyd")
    for _look in range(60):
        wait(seconds=10)
    # At once, and then after ½, 1, 2 and 4 minutes.
    assert chat.tries == 1 + 5

    chat.status = 200
    wait(minutes=8)
    wait(days=1)

    first, second, recap, third = chat.arrived
    assert (first, second) == ("Ladder\nAnn 1–0 Bob", "Ladder\nCyd 0–1 Ann")
    assert recap.startswith(f"{RECAP}\n3 games")
    assert third == "Ladder\nBob ½–½ Cyd"


def test_a_preview_sends_none(chat, pool, wait, as_organizer):
    game = build.game(pool, "Ann", "1-0", "Bob")
    wait(minutes=1)
    with ledger.preview(pool):
        play(pool)
        change(game, result="0-1")
    assert as_organizer.get(reverse("void_game", args=[pool.slug, game.pk])).status_code == 200
    wait(days=1)
    assert chat.arrived == ["Ladder\nAnn 1–0 Bob"]


def test_a_message_is_worded_when_it_is_sent(chat, pool, wait):
    voided, corrected, _ = play(pool)
    deleted = build.game(pool, "Eli", "1-0", "Bob")
    cyd, dee = build.player("Cyd"), build.player("Dee")
    change(voided, voided=True)
    change(corrected, result="1/2")
    change(cyd, private=True)
    anonymize(dee, Viewer.operator())
    deleted.delete()
    wait(minutes=1)
    (text,) = chat.arrived
    assert text.startswith(f"Ladder\nAnn ½–½ Private player {cyd.pk}\nAnn 1–0 ")
    assert [name for name in ("Bob", "Dee", "Eli") if name in text] == []


def test_an_announced_result_is_put_right(chat, pool, wait):
    voided, corrected, other = play(pool)
    wait(minutes=1)
    change(voided, voided=True)
    change(corrected, result="0-1")
    change(other, round="2")
    wait(minutes=1)
    assert chat.arrived[1:] == ["Ladder\nVoid: Ann 1–0 Bob\nCorrected: Ann 0–1 Cyd"]


def test_a_sheet_of_results_is_a_few_messages(chat, pool, wait, as_organizer):
    players = [build.member(pool, f"Player {n}").name for n in range(26)]
    rows = [(players[0], "1-0", name) for name in players[1:]]
    as_organizer.post(reverse("enter", args=[pool.slug]), build.night(rows))
    wait(minutes=1)
    assert [text.count("1–0") for text in chat.arrived] == [20, 5]


def test_the_recap_goes_once_at_seven_by_the_clubs_clock(chat, pool, wait, as_organizer, settings):
    settings.PUBLIC_URL = "https://club.example"
    Club.objects.create(time_zone="America/New_York")
    PostingChoice.objects.all().delete()
    rows = [("+Ann", "1-0", "+Bob"), ("+Cyd", "1-0", "+Dee"), ("+Eli", "1-0", "+Fay")]
    as_organizer.post(reverse("enter", args=[pool.slug]), build.night(rows))
    wait(hours=15, minutes=59)
    assert chat.arrived == []
    wait(minutes=1)
    assert chat.arrived[0].endswith("\n\nhttps://club.example/pools/ladder/nights/2025-03-04/")
    build.game(pool, "Ann", "1-0", "Dee")
    wait(days=1)
    assert headings(chat) == [RECAP]


def test_a_night_typed_in_later_waits_for_the_typing_to_stop(chat, pool, wait):
    PostingChoice.objects.all().delete()
    wait(days=2)
    play(pool)
    wait(minutes=29)
    build.game(pool, "Bob", "1-0", "Cyd")
    wait(minutes=29)
    assert chat.arrived == []
    wait(minutes=1)
    assert chat.arrived[0].startswith(f"{RECAP}\n4 games")


def test_an_organizer_posts_it_in_place_of_the_mornings(chat, pool, wait, as_organizer):
    PostingChoice.objects.all().delete()
    play(pool)
    as_organizer.post(reverse("post_recap", args=[pool.slug, DAY]))
    wait(seconds=1)
    assert headings(chat) == [RECAP]
    wait(days=1)
    assert len(chat.arrived) == 1
    page = as_organizer.get(reverse("recap", args=[pool.slug, DAY]))
    assert "Posted on 4 Mar, 20:00" in build.text(page)


def test_imports_merges_undoing_and_old_games_post_nothing(chat, pool, wait, tmp_path):
    rows = "".join(f"2025-03-04,Ann,{name},1-0\n" for name in ("Bob", "Cyd", "Dee"))
    (file := tmp_path / "night.csv").write_text(f"date,white,black,result\n{rows}")
    call_command("import_games", pool.slug, file, stdout=StringIO())
    merge(build.player("Bob"), build.player("Cyd"))
    undo(build.player("Bob").merges.get())
    ledger.rebuild(pool)
    wait(days=1)
    undo_import(pool.imports.get(), Viewer.operator())
    change(play(pool, DAY - timedelta(days=6))[0], result="0-1")
    wait(days=1)
    assert chat.tries == 0


def test_a_members_only_pool_posts_only_if_chosen_as_one(chat, pool, wait, as_admin, as_organizer):
    play(pool)
    play(build.pool("closed", public=False))
    change(pool, public=False)
    refusal = as_organizer.post(reverse("post_recap", args=[pool.slug, DAY]))
    assert "does not post to a chat" in build.text(refusal)
    wait(days=1)
    assert chat.tries == 0

    form = as_admin.get(reverse("chat")).context["posting"]
    choices = {key: form[key].initial for key in form.pools}
    assert set(choices.values()) == {"nothing"}
    as_admin.post(reverse("chat"), choices | {"action": "choose", f"pool-{pool.pk}": "everything"})
    build.game(pool, "Bob", "1-0", "Cyd")
    wait(minutes=1)
    assert chat.arrived == ["Ladder · 4 Mar 2025\nBob 1–0 Cyd"]


def test_a_pause_holds_messages_until_they_are_old_news(chat, pool, wait):
    outbox.pause()
    build.game(pool, "Ann", "1-0", "Bob")
    wait(days=2)
    build.game(pool, "Cyd", "1-0", "Dee")
    wait(days=2)
    assert chat.tries == 0
    outbox.resume()
    wait(seconds=1)
    assert chat.arrived == ["Ladder · 4 Mar 2025\nCyd 1–0 Dee"]


@pytest.mark.slow
def test_a_restore_posts_nothing_again(transactional_db, chat, pool, wait):
    play(pool)
    backup = folder.take(folder.Occasion.DAILY)
    wait(days=1)
    restore(backup)
    wait(hours=1)
    assert headings(chat) == ["Ladder · 4 Mar 2025", RECAP]


@pytest.mark.slow
def test_a_hung_service_blocks_no_entry_and_two_servers_post_once(transactional_db, chat, pool):
    asked, answer = threading.Event(), threading.Event()
    chat.before_answering = lambda: (asked.set(), answer.wait(10))
    outbox.post_test()
    server = threading.Thread(target=lambda: (post_due(), connection.close()))
    server.start()
    assert asked.wait(10)

    build.game(pool, "Ann", "1-0", "Bob")
    post_due()
    assert chat.arrived == []

    answer.set()
    server.join()
    assert chat.tries == len(chat.arrived) == 1
