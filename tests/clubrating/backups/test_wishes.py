"""A restore takes seconds, so each test puts many people through one."""

import gzip

import pytest
from django.utils import timezone

from clubrating.backups import folder
from clubrating.backups.restoring import restore
from games import ledger
from games.identity.anonymizing import anonymize
from games.identity.merging import merge
from members import parent_links
from members.models import ParentLink
from players.models import Player
from players.viewer import Viewer
from pools.models import Pool
from publishing.chat import outbox
from publishing.chat.models import Chat
from publishing.static_copy.models import Publication
from tests import build

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]

TEN_YEARS_AGO = timezone.now().year - 10


def back_up():
    return folder.take(folder.Occasion.DAILY)


def change(row, **fields):
    row.refresh_from_db()
    vars(row).update(fields)
    row.save()


def erase(player):
    anonymize(player, Viewer.operator())


def new(name, **fields):
    return Player.objects.create(name=name, **fields)


def public_names():
    return sorted(player.name for player in Player.objects.all() if not player.is_private)


def test_later_wishes_are_kept(pool):
    names = [
        "Quill Vantongeren",
        "Q. Vantongeren",
        "Zed Okonkwo",
        "Ida Marsh",
        "Mia Lund",
        "Lund M",
    ]
    quill, duplicate, zed, ida, mia, mias_other = map(new, names)
    father, son = new("John Hale"), new("John Hale")
    child = new("Tove Berg", birth_year=TEN_YEARS_AGO, consent=True)
    unknown_age = new("Pia Ek")
    for player in quill, duplicate, zed, ida, child:
        build.game(pool, player, "1-0", father)
    parent_links.issue(pool, {child: "a-slip"})
    Publication.change(host="old.example")
    backup = back_up()

    merge(quill, duplicate)
    erase(quill)
    change(zed, name="Zedekiah Obi")
    erase(zed)
    erase(son)
    change(ida, name="Ida Fenwick", private=True)
    merge(mia, mias_other)
    change(mia, private=True)
    change(child, consent=False)
    change(unknown_age, birth_year=TEN_YEARS_AGO)
    change(pool, name="Renamed", slug="renamed", public=False, hide_ratings=True)
    outbox.connect("json://localhost/never-asked")
    Publication.change(host="new.example")
    said = restore(backup).said

    anonymous = [f"Anonymous {player.pk}" for player in (quill, duplicate, zed, son)]
    assert public_names() == sorted([*anonymous, "John Hale"])
    stored = gzip.decompress(back_up().read_bytes()).decode()
    assert [word for word in ("Vantongeren", "Okonkwo") if word in stored] == []
    assert new("Zedekiah Obi").private
    assert Player.objects.filter(pk=child.pk, consent=False, private=False).exists()
    pool = Pool.objects.get(slug="ladder", public=False, hide_ratings=True)
    assert ledger.verify(pool) == 0
    assert not ParentLink.objects.exists()
    assert Chat.current().paused
    assert Publication.objects.filter(paused=True, host="new.example").exists()
    assert said == [
        "4 players who were anonymized since stay anonymous.",
        "5 players who became private since stay private.",
        "Ladder keeps its stricter privacy settings.",
        "Parents' links have ended. Print new slips.",
        "The group chat is paused until an admin resumes it.",
        "Publishing is paused until an admin resumes it.",
    ]


def test_in_another_clubs_backup_an_id_is_someone_else():
    theirs = build.pool("theirs")
    ids = [new(name).pk for name in ("Ulla Stray", "Vic Other", "Gail Erased")]
    backup = back_up()
    Player.objects.all().delete()
    change(theirs, name="Ours", slug="ours", public=False)
    erase(new("Gail Erased", pk=ids[0]))
    new("Hal Hidden", pk=ids[1], private=True)

    said = restore(backup).said

    assert public_names() == ["Ulla Stray", "Vic Other"]
    assert Player.objects.get(pk=ids[2]).name == "Gail Erased"
    assert Pool.objects.get().public
    assert said == ["1 player was made private, as the namesake of a private or anonymized one."]


def test_an_undo_keeps_what_was_asked_for_since_the_restore_and_no_more(pool):
    opened, hidden, erased = new("Once Shy", private=True), new("Hal Hidden"), new("Gail Erased")
    change(pool, public=False)
    backup = back_up()
    change(opened, private=False)
    change(pool, public=True)
    replaced = restore(backup).replaced
    change(hidden, private=True)
    erase(erased)

    restore(replaced)

    assert public_names() == [f"Anonymous {erased.pk}", "Once Shy"]
    assert Pool.objects.get().public


def test_wishes_outlast_a_backup_from_before_the_players_joined(pool):
    too_early = back_up()
    hidden, erased = new("Hal Hidden"), new("Gail Erased")
    later = back_up()
    change(hidden, private=True)
    erase(erased)

    restore(too_early)
    restore(later)

    assert public_names() == [f"Anonymous {erased.pk}"]
