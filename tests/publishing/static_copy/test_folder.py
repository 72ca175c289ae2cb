import json
from io import StringIO

import feedparser
import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.identity.merging import merge
from publishing.static_copy import syncing
from publishing.static_copy.models import Publication, pause_publishing
from tests import build

from . import copies

MANIFEST = "clubrating-manifest.json"


def change(row, **values):
    vars(row).update(values)
    row.save()


def test_the_command_writes_a_site_whose_old_games_lead_to_their_recap(played, tmp_path):
    call_command("publish", tmp_path / "new/site", stdout=StringIO())
    site = tmp_path / "new/site"
    assert copies.faults(site) == []
    assert sorted(path.name for path in site.glob("pools/ladder/games/*")) == sorted(
        [*(f"{game.pk}.html" for game in played.games.all()[1:]), "index.html"]
    )
    assert 'nights/2022-12-25.html">1' in (site / "pools/ladder/games/index.html").read_text()
    assert copies.files_with(site, "og:url") == copies.files_with(site, "feed.xml") == []


def test_the_feed_and_previews_use_the_public_address(played, tmp_path):
    call_command("publish", tmp_path, address="https://example.org/ratings", stdout=StringIO())
    feed = feedparser.parse((tmp_path / "pools/ladder/feed.xml").read_bytes())
    assert not feed.bozo
    assert len({entry.id for entry in feed.entries}) == 3
    for entry in feed.entries:
        assert (tmp_path / entry.link.removeprefix(copies.ADDRESS)).is_file()
    assert f'og:url" content="{copies.ADDRESS}index.html"' in (tmp_path / "index.html").read_text()


def test_a_pool_that_closes_its_doors_is_removed(played, tmp_path):
    copies.publish(tmp_path)
    change(played, public=False)
    copies.publish(tmp_path)
    assert copies.files_with(tmp_path, "Oakeshott") == copies.files_with(tmp_path, "ladder/") == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda read: "{",
        lambda read: "[" * 100_000,
        lambda read: json.dumps(read | {"files": [], "newest_people": "no"}),
        lambda read: json.dumps(read | {"newest_people": [10**30, 1], "sections": {"/": []}}),
        lambda read: json.dumps(
            read
            | {
                "files": dict.fromkeys(
                    [
                        "../outside.html",
                        "notes.html",
                        "pools/ladder/games/99.html",
                        "pools/link/outside.html",
                    ],
                    "0",
                )
            }
        ),
    ],
)
def test_an_odd_manifest_costs_no_file_and_hides_no_name(damage, played, tmp_path):
    copies.publish(site := tmp_path / "site")
    # Even a page of ours, once it is outside the folder.
    (outside := tmp_path / "outside.html").write_bytes((site / "about.html").read_bytes())
    (site / "pools/link").symlink_to(tmp_path)
    strangers = [site / "notes.html", site / "pools/ladder/games/99.html"]
    for path in strangers:
        path.write_text("Not ours")
    (site / MANIFEST).write_text(damage(json.loads((site / MANIFEST).read_text())))
    change(played, public=False)

    copies.publish(site)
    assert outside.exists()
    assert [path.read_text() for path in strangers] == ["Not ours"] * 2
    assert copies.files_with(site, "Oakeshott") == []


def test_a_page_that_someone_deleted_comes_back(played, tmp_path):
    copies.publish(tmp_path)
    (tmp_path / "about.html").unlink()
    assert copies.publish(tmp_path).written == 1


def test_another_computer_sends_only_what_changed(played, tmp_path, settings):
    copies.publish(tmp_path)
    settings.SECRET_KEY = "another computer's"
    assert copies.publish(tmp_path).written == 0


def test_an_interrupted_run_leaves_a_readable_site_and_resumes(played, tmp_path, monkeypatch):
    monkeypatch.setattr(syncing, "SECONDS_BETWEEN_MANIFESTS", 0)
    copies.publish(site := tmp_path / "site")
    copies.publish(whole := tmp_path / "whole")
    build.game(played, "Bob", "1-0", "Dot")
    to_write = copies.publish(whole).written

    def cut_off(stage, done, steps):
        if stage == "sending" and done == steps - 3:
            raise ConnectionResetError

    with pytest.raises(ConnectionResetError):
        copies.publish(site, cut_off)
    assert copies.faults(site) == []
    assert 3 <= copies.publish(site).written <= 4 < to_write
    assert copies.differing(site, whole) == []


def test_a_pause_holds_until_an_admin_resumes(played, tmp_path, as_admin, as_organizer):
    copies.publish(tmp_path)
    pause_publishing()
    with pytest.raises(CommandError, match="paused"):
        call_command("publish", tmp_path)
    assert as_organizer.post(reverse("web_space"), {"action": "resume"}).status_code == 403
    as_admin.post(reverse("web_space"), {"action": "resume"})
    copies.publish(tmp_path)


def test_a_pause_stops_a_run_that_has_begun(played, tmp_path):
    Publication.change(address=copies.ADDRESS)
    with pytest.raises(ValidationError, match="paused"):
        copies.publish(tmp_path, lambda *progress: pause_publishing())
    assert copies.contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("happening", "told"),
    [
        (lambda pool: None, ""),
        (lambda pool: build.game(build.pool("closed", public=False), "Bob", "1-0", "Cyd"), ""),
        (lambda pool: build.game(pool, "Bob", "1-0", "Cyd"), "is behind"),
        (lambda pool: change(build.player("Bob"), name="Rob"), "is behind"),
        (lambda pool: merge(build.member(pool, "Robert"), build.player("Bob")), "is behind"),
        (
            lambda pool: merge(
                build.member(pool, build.player("Robert", private=True)), build.player("Bob")
            ),
            "become private",
        ),
        (lambda pool: change(build.player("Bob"), private=True), "become private"),
        (lambda pool: change(pool, hide_ratings=True), "become private"),
        (lambda pool: change(pool, public=False), "become private"),
    ],
)
def test_organizers_are_told_until_it_is_published_again(
    happening, told, played, tmp_path, as_organizer, as_visitor
):
    def notice(client):
        return build.text(client.get(reverse("home"))).partition("The published site")[2]

    assert not notice(as_organizer)
    copies.publish(tmp_path)
    happening(played)
    assert told in notice(as_organizer) if told else not notice(as_organizer)
    assert not notice(as_visitor)
    copies.publish(tmp_path)
    assert not notice(as_organizer)


def test_the_recaps_text_leads_to_the_published_site(played, tmp_path, as_visitor):
    Publication.change(address=copies.ADDRESS)
    copies.publish(tmp_path)
    text = as_visitor.get(reverse("recap", args=["ladder", build.DAY])).context["text"]
    assert (tmp_path / text.partition(copies.ADDRESS)[2].strip()).is_file()


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"host": "ftp://example.org/web"}, "name alone"),
        ({"address": "https://example.org/?page=3"}, "plain address"),
        ({"folder": "web\r\nratings"}, "one line"),
        ({"server_password": ""}, "Enter the password"),
    ],
)
def test_wrong_details_are_refused(wrong, told, as_admin):
    details = {"protocol": "ftps", "host": "127.0.0.1", "username": "u", "server_password": "p"}
    assert told in build.text(
        as_admin.post(reverse("web_space"), details | wrong | {"action": "save"})
    )
    assert not Publication.objects.exists()
