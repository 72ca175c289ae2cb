"""Every form on the site: how to send it, what it then says, and what could overtake it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from clubrating.accounts import make_admin
from clubrating.models import Link
from games.identity.anonymizing import anonymize
from games.identity.merging import merge, undo
from games.importing.undoing import undo as undo_import
from members import reporting, settling
from players.viewer import Viewer
from pools.models import Club
from pools.rules import set_rules
from pools.systems import PRESETS
from publishing.chat.models import Chat
from seasons.closing import close_season, reopen_season
from tests import build
from tests.tournaments import events
from tests.world import JUNIOR, World
from tournaments import by_hand, entries, lifecycle, matches
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.models import Board
from tournaments.room import passes

NEW_PASSWORD = "rook lifts to h3"
ACCOUNT = {"username": "newcomer", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
LATER = build.DAY + timedelta(weeks=4)

CHANGED = "has changed since you opened it"
OVERTAKEN = "changed since you previewed"
GONE = "merged or deleted since you opened it"
ARCHIVED = "This pool is archived"
NO_ADMIN = "for the club's admins"
SPENT = "no longer works"
NO_DRAFT = "no longer waiting"
OUT_OF_DATE = "that page was out of date"


@dataclass
class Case:
    view: str
    # What the page that follows says.
    says: str
    # What somebody else does while the form is open, and what the sender is then told.
    meanwhile: Callable
    is_told: str
    typed: dict | Callable = field(default_factory=dict)
    button: str = ""
    role: str = "organizer"
    # The page that has the form, if not the view's own: a name, or a function of the world.
    page: str | Callable = ""
    previewed: bool = False
    before: Callable | None = None
    # Those of the typed fields that the refusal must still hold, if not all.
    kept: tuple | None = None

    @property
    def name(self):
        return "-".join(
            filter(None, [self.view, self.button, self.role == "visitor" and self.says])
        )


def change(row, **fields):
    row.refresh_from_db()
    vars(row).update(fields)
    row.save()


def archive(world):
    change(world.pool, archived=True)


def demote(world):
    make_admin(User.objects.get(username="ada"), False)


def another_game(world):
    """It moves the ratings that every preview is about."""
    build.game(world.pool, world.junior, "0-1", world.bob, LATER)


def draft_gone(world):
    world.pool.import_drafts.all().delete()


def draft_of(text):
    return lambda world: world.pool.import_drafts.update(data=text.encode())


def link_to(purpose, **about):
    def issue(world):
        if purpose == Link.Purpose.SET_UP:
            demote(world)
        return Link.issue(purpose, **{key: get(world) for key, get in about.items()}).path

    return issue


def withdraw_links(world):
    Link.objects.all().delete()


def reopen(world):
    reopen_season(world.season)


def question_awards(world):
    for day in range(12):
        build.game(world.pool, world.bob, "1-0", "Dee", build.DAY + timedelta(day + 10))


def accept_received(world):
    world.received.refresh_from_db()
    settling.accept(world.received, world.received.state, events.another_game())


def tonight(world):
    world.night = club_night.open_night(world.pool, timezone.localdate())
    entries.change_players(world.night, world.players[:4])


def two_waiting(world):
    # Or one of them would be playing the cup's final.
    Board.objects.filter(round__tournament=world.cup).update(day=None)
    tonight(world)
    club_night.pair_next_game(world.night, 1)
    entries.enter(world.night, world.players[4:])


def on(name, tournament="swiss", **chosen):
    return lambda world: world.address(name, tournament_id=getattr(world, tournament).pk, **chosen)


def swap_ann_and_bob(world):
    sides = (events.entry(world.swiss, name) for name in ("Ann", "Bob"))
    by_hand.swap(chart_of(world.swiss).current_round, *sides)


def clear_loose_games(world):
    """So that no board's game can be taken for one of them."""
    lifecycle.delete(world.round_robin)
    lifecycle.delete(world.keizer)
    world.pool.games.filter(board=None).delete()


def first_board_drawn(world):
    board = matches.boards_of(world.team).first()
    matches.enter_result(board, "1/2", board.version)


def in_admin(name, row=None):
    return lambda world: reverse(f"admin:{name}", args=[row(world).pk] if row else [])


ONE_GAME = "date,white,black,result\n2024-05-07,Dee,Cyd,1-0\n"
ROW = {"form-0-white": "Cyd", "form-0-black": "+Quentin", "form-0-result": "1-0"}
VERSION = {"outcome": "won", "side": "white", "date": timezone.localdate()}

# fmt: off
ACCOUNTS = [
    Case("welcome", "Your club is ready", withdraw_links, SPENT, ACCOUNT | {"name": "Riverside"},
         role="visitor", page=link_to("set-up"), kept=()),
    Case("welcome", "Welcome to", withdraw_links, SPENT, ACCOUNT,
         role="visitor", page=link_to("organize", pool=lambda w: w.pool), kept=()),
    Case("welcome", "Your password is changed", withdraw_links, SPENT, PASSWORDS,
         role="visitor", page=link_to("reset", user=lambda w: w.users["member"]), kept=()),
    Case("change_password", "Hedgerow", lambda w: change(w.users["organizer"], is_active=False),
         "Your sign-in had ended", PASSWORDS | {"old_password": build.PASSWORD}, kept=()),
    Case("club_settings", "Settings saved", lambda w: change(Club.current(), time_zone="Asia/Tokyo"),
         CHANGED, {"name": "Riverside"}, role="admin", before=lambda w: Club.objects.create()),
    Case("new_pool", "Rapid", lambda w: build.pool("rapid"), "Another pool has this name",
         {"name": "Rapid"}, role="admin"),
    Case("remove_demo", "The demo club is gone", demote, NO_ADMIN, role="admin",
         before=lambda w: build.pool("demo", is_demo=True)),
    Case("invite_admin", "An invitation to be an admin", demote, NO_ADMIN, role="admin", page="accounts"),
    Case("change_account", "choose a new password", demote, NO_ADMIN, button="action=reset",
         role="admin", page="accounts"),
    Case("change_account", "Accounts", demote, NO_ADMIN, button="action=promote", role="admin",
         page="accounts"),
    Case("organizers", "An invitation to organize", demote, NO_ADMIN, button="action=invite", role="admin"),
    Case("organizers", "otto Remove", lambda w: w.pool.organizers.add(w.users["other organizer"]),
         "Select a valid choice", lambda w: {"account": w.users["other organizer"].pk},
         "action=add", role="admin", kept=()),
    Case("organizers", "olive is no longer an organizer", lambda w: w.pool.organizers.clear(),
         "They were no longer an organizer", button="remove", role="admin"),
    Case("invite_player", "An invitation for", lambda w: build.account("zq", plays=w.junior),
         "has an account already", page="edit_player"),
    Case("open_links", "Withdrawn", withdraw_links, "used or withdrawn already", button="withdraw", role="admin"),
]
GAMES = [
    Case("pool_settings", "Settings saved", lambda w: change(w.pool, public=False), CHANGED,
         {"description": "On Tuesdays"}, role="admin"),
    Case("rules", "Rules saved", lambda w: set_rules(w.pool, PRESETS["club"](provisional_k=33), LATER),
         CHANGED, {"provisional_k": 25, "reason": "Agreed"}, role="admin", previewed=True),
    Case("enter", "1 game saved", archive, ARCHIVED, ROW),
    Case("correct_game", "Game corrected", another_game, OVERTAKEN, {"result": "0-1", "reason": "Misread"},
         previewed=True),
    Case("void_game", "Game voided", lambda w: change(w.game, result="1/2"), CHANGED, {"reason": "Twice"},
         previewed=True),
    Case("restore_game", "Game restored", another_game, OVERTAKEN, {"reason": "It was real"}, previewed=True),
    Case("roster", "Quentin is in the pool", archive, ARCHIVED, {"player": "+Quentin"}),
    Case("new_player", "Quentin saved", lambda w: build.member(w.pool, "Quentin"),
         "already has a player of this name", {"name": "Quentin", "rating": 1432}),
    Case("edit_player", "saved", lambda w: anonymize(w.junior, Viewer.operator()), CHANGED,
         {"games": 17}, previewed=True),
    Case("adjust", "Adjustment saved", another_game, OVERTAKEN, {"points": 50, "reason": "Strong"},
         previewed=True),
    Case("edit_adjustment", "Adjustment saved", lambda w: change(w.adjustment, reason="Other"), CHANGED,
         {"points": 60}, previewed=True),
    Case("merge_player", "Merged", lambda w: build.game(w.pool, "Zed", "1-0", "Cyd", LATER), OVERTAKEN,
         {"other": "Zed"}, previewed=True, before=lambda w: build.member(w.pool, "Zed")),
    Case("undo_merge", "two players again", lambda w: undo(w.merge), GONE, button="confirm"),
    Case("move_games", "1 game moved", another_game, OVERTAKEN,
         lambda w: {"target": "+Quentin", "games": w.game.pk}, previewed=True),
    Case("anonymize_player", "Anonymized", lambda w: merge(w.junior, build.member(w.pool, "Zed")), CHANGED,
         {"sure": "on"}, kept=()),
]
IMPORTS = [
    Case("imports", "Ready to import", archive, ARCHIVED, {"text": ONE_GAME}, kept=()),
    Case("import_review", "Imported 1 game", lambda w: build.member(w.pool, "Zed"), "Something changed",
         button="confirm", before=lambda w: draft_of(ONE_GAME.replace("Dee", "Zed"))(w)),
    Case("import_reading", "Ready to import", draft_gone, NO_DRAFT, {"default_date": build.DAY},
         before=draft_of(ONE_GAME), kept=()),
    Case("import_problems", "Ready to import", draft_gone, NO_DRAFT, button="answer=skip",
         before=draft_of(ONE_GAME + "2024-05-07,Dee,Cyd,splat\n")),
    Case("import_names", "Ready to import", draft_gone, NO_DRAFT, before=draft_of(ONE_GAME.replace("Dee", "Bobb"))),
    Case("import_doubts", "Ready to import", draft_gone, NO_DRAFT, {"rest": "add"}, "next", kept=(),
         before=draft_of(f"date,white,black,result\n{build.DAY},Ann,Bob,1-0\n")),
    Case("import_old_ratings", "Ready to import", draft_gone, NO_DRAFT, {"text": "name,rating\nDee,1800"},
         before=draft_of(ONE_GAME), kept=()),
    Case("import_cancel", "the file is deleted", draft_gone, NO_DRAFT, page="import_reading"),
    Case("undo_import", "The import is undone", lambda w: undo_import(w.imported, Viewer.operator()), GONE,
         button="confirm"),
]
MEMBERS = [
    Case("parents", "Anyone with this slip", archive, ARCHIVED, button="make=all"),
    Case("revoke_slips", "1 slip no longer works", lambda w: w.pool.parent_links.all().delete(),
         "revoked already", button="revoke=all", page="parents"),
    Case("report_result", "Reported.", lambda w: build.game(w.pool, w.ann, "1-0", w.bob, VERSION["date"]),
         "Is this the same game?", lambda w: VERSION | {"opponent": w.bob.pk, "board": 0}, role="member",
         kept=("date",)),
    Case("report_board", "Reported.", lambda w: events.finish_round(w.swiss), "not waiting for a result",
         VERSION, role="member", kept=()),
    Case("confirm_report", "Confirmed: the game counts", lambda w: reporting.withdraw(w.received, w.junior),
         "settled or withdrawn already", role="member", page="me"),
    Case("dispute_report", "An organizer will settle it", accept_received, "Your answer was not sent",
         {"outcome": "drew", "objection": "We agreed a draw"}, role="member"),
    Case("withdraw_report", "Your report is withdrawn", lambda w: settling.reject(w.sent, w.sent.state),
         "settled or withdrawn already", role="member", page="me"),
    Case("dismiss_note", "Latest games", lambda w: w.ann.correction_notes.all().delete(), "Latest games",
         role="member", page="me"),
    Case("settle_report", "The game counts", lambda w: w.pool.reports.update(denied=True),
         "changed after you opened the page", button="decision=accept", page="reports"),
    Case("settle_report", "Discarded", lambda w: w.pool.reports.update(denied=True),
         "changed after you opened the page", button="decision=reject", page="reports"),
]
SEASONS = [
    Case("new_season", "Autumn", lambda w: change(w.season, name="Autumn"), "already has a season of that name",
         {"name": "Autumn"}),
    Case("edit_season", "Lent", lambda w: close_season(w.season), "has been closed",
         {"name": "Lent", "ends_on": LATER}, before=reopen),
    Case("close_season", "The season is closed", question_awards, "have come in since", button="seen",
         page="season", before=reopen),
    Case("reopen_season", "open again", lambda w: w.season.delete(), GONE),
    Case("let_awards_stand", "The awards stand", lambda w: build.game(w.pool, w.bob, "1-0", "Dee", LATER),
         "changed again", button="seen", page="season", before=question_awards),
    Case("delete_season", "Seasons", lambda w: close_season(w.season), "must be reopened", before=reopen),
]
TOURNAMENTS = [
    Case("club_night", "1 player is here", archive, ARCHIVED, {"stranger": "+Quentin"},
         page=lambda w: f"{w.address('club_night')}?for=friendly"),
    Case("club_night", "Round 2", lambda w: events.night(w.keizer, []), OUT_OF_DATE,
         lambda w: {"ticked": [w.ann.pk, w.bob.pk]}, kept=(),
         page=lambda w: f"{w.address('club_night')}?for={w.keizer.pk}"),
    Case("groups", "Groups", lambda w: lifecycle.delete(w.keizer), GONE, {"names": "A, B"}),
    Case("next_season", "Next year", lambda w: lifecycle.delete(w.keizer), GONE, {"name": "Next year"}),
    Case("finish_tournament", "Final standings", lambda w: lifecycle.delete(w.keizer), GONE),
    Case("reopen_tournament", "Standings after", lambda w: lifecycle.delete(w.keizer), GONE,
         page=on("standings", "keizer"), before=lambda w: change(w.keizer, finished=True)),
    Case("new_tournament", "Who is playing?", archive, ARCHIVED, {"name": "Winter Open"}),
    Case("tournament_settings", "Settings saved", lambda w: lifecycle.change_settings(w.swiss, planned_rounds=7),
         CHANGED, {"name": "Winter Open"}),
    Case("delete_tournament", "Deleted", lambda w: lifecycle.delete(w.swiss), GONE),
    Case("choose_players", "Round 2", lambda w: lifecycle.delete(w.swiss), GONE, {"stranger": "+Quentin"}),
    Case("edit_entry", "Saved", lambda w: entries.set_byes(events.entry(w.swiss, JUNIOR), {4: "H"}), CHANGED,
         {"rating": 1432}),
    Case("edit_entry", "withdrawn", lambda w: events.entry(w.swiss, JUNIOR).delete(), GONE, button="action=withdraw"),
    Case("pair", "Round 3", lambda w: events.pair(w.swiss), OUT_OF_DATE,
         before=lambda w: events.finish_round(w.swiss)),
    Case("pair", "Game 1", lambda w: club_night.pair_next_game(w.night, 1), OUT_OF_DATE,
         page=on("pairings", "night"), before=tonight),
    Case("pair", "Board 3:", lambda w: club_night.pair_waiting(w.night), "Nobody was paired", button="waiting",
         page=on("pairings", "night"), before=two_waiting),
    Case("change_round", "change by hand", swap_ann_and_bob, CHANGED,
         lambda w: {"one": events.entry(w.swiss, "Ann").pk, "other": events.entry(w.swiss, "Cyd").pk},
         "action=swap", page=on("change_round", number=2)),
    Case("date_round", "5 Mar 2025", lambda w: lifecycle.move_round(w.swiss, 1, LATER), CHANGED,
         {"day": build.DAY + timedelta(1)}),
    Case("take_back", "Taken back", lambda w: events.finish_round(w.swiss), "cannot be taken back",
         page=on("take_back", number=2)),
    Case("edit_board", "2 results to come", lambda w: events.finish_round(w.swiss, "1/2"), CHANGED,
         {"result": "-/+", "day": LATER}, previewed=True, before=clear_loose_games),
    Case("tap_result", "2 results to come", lambda w: events.finish_round(w.swiss, "1/2"),
         "Someone else has entered ½–½", button="result=0-1", page="pairings", before=clear_loose_games),
    Case("decide_tie", "Decided by lot", lambda w: events.finish_round(w.cup), CHANGED,
         lambda w: {"winner": events.entry(w.cup, JUNIOR).pk}),
    Case("new_match", "Hillside, at home", lambda w: w.team.matches.create(opponent="Hillside", day=LATER),
         "has a card already",
         {"opponent": "Hillside", "day": LATER, "player-1": "Cyd", "guest-1": "Wes Oak", "result-1": "1-0"}),
    Case("edit_match", "Won 1½–½", first_board_drawn, CHANGED, {"result-1": "1-0"}, previewed=True),
    Case("tap_match_result", "Lost ½–1½", first_board_drawn, "Someone else has changed board 1",
         button="result=0-1", page="match"),
    Case("delete_match", "Match deleted", another_game, OVERTAKEN, button="confirm"),
    Case("make_member", "is a member now", archive, ARCHIVED, page=lambda w: w.address("player", player_id=w.guest.pk)),
    Case("side_game", "Game saved", lambda w: build.game(w.pool, "Cyd", "1-0", "Dee", LATER),
         "Is this game in the pool already?", {"white": "Cyd", "black": "Dee", "result": "1-0", "day": LATER}),
]
ROOM = [
    Case("screens", "Which device is the kiosk?", archive, ARCHIVED, button="job=kiosk"),
    Case("screen_code", "Closed.", archive, ARCHIVED, page="screens"),
    Case("settle_tap", "Saved as it was tapped", lambda w: events.finish_round(w.cup, "0-1"), "changed again",
         button="use", page="held_taps"),
    Case("check_in", "You are checked in", lambda w: passes.end(w.pass_), "Check-in is closed", role="member",
         page="tonight"),
]
CHAT = [
    Case("chat", "The address is saved", demote, NO_ADMIN, {"chat_password": "mmost://127.0.0.1/another"},
         "action=connect", "admin", kept=(), before=lambda w: Chat.change(failures=1)),
    Case("chat", "Settings saved", lambda w: change(w.pool, public=False), CHANGED,
         lambda w: {f"pool-{w.other_pool.pk}": "everything"}, "action=choose", "admin", before=World.connect_chat),
    Case("chat", "A test is on its way", demote, NO_ADMIN, button="action=test", role="admin", before=World.connect_chat),
    Case("post_recap", "in the queue", archive, ARCHIVED, page="recap", before=World.connect_chat),
    Case("web_space", "Settings saved", demote, NO_ADMIN, {"address": "https://example.org/ratings/"}, "action=save", "admin", kept=()),
]
DJANGO_ADMIN = [
    Case("admin:games_game_add", "was added successfully", lambda w: build.game(w.pool, w.ann, "1-0", w.bob, LATER),
         "has this game already",
         lambda w: {"pool": w.pool.pk, "white": w.ann.pk, "black": w.bob.pk, "result": "1-0", "played_on": LATER},
         "_save", "admin", in_admin("games_game_add")),
    Case("admin:players_player_change", "was changed successfully", lambda w: change(w.bob, private=True), CHANGED,
         {"note": "the elder"}, "_save", "admin", in_admin("players_player_change", lambda w: w.bob)),
    Case("admin:games_game_delete", "was deleted successfully", lambda w: w.game.delete(), "Perhaps it was deleted",
         role="admin", page=in_admin("games_game_delete", lambda w: w.game)),
]
# fmt: on
CASES = [*ACCOUNTS, *GAMES, *IMPORTS, *MEMBERS, *SEASONS, *TOURNAMENTS, *ROOM, *CHAT, *DJANGO_ADMIN]
