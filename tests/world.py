"""A small club with one of everything, and the address of every page in it."""

from datetime import timedelta
from functools import cache
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from clubrating.backups import folder as backups
from clubrating.models import Link
from games.identity.merging import merge
from games.importing.choices import Choices
from members import parent_links
from members.models import Report
from publishing.chat import outbox
from publishing.chat.models import PostingChoice
from seasons.closing import close_season
from tests import build
from tests.tournaments import events
from tests.tournaments.room import hall
from tournaments import entries, matches
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.formats.cup import make_draw
from tournaments.models import Board, Match
from tournaments.room import passes, taps

JUNIOR = "Zephyrine Quillfeather"
# Markup, a quotation and a formula at once.
AWKWARD = '=<b class="hostile">O\'Hara</b>'
# Everything about the junior, or typed by an organizer, that is never public.
SECRETS = {
    "fide_id": 87654321,
    "federation_id": "0918273Q",
    "note": "Nettlecombe",
    "reason": "Sandbagging",
    "guest": "Thistlewood",
    "chat": "hollyhocktoken",
}

# The secret on the slip of Cyd's parent.
SLIP = "5ec2e7" * 5
OF_A_SEASON = ("groups", "next_season", "finish_tournament", "reopen_tournament")
ROLES = [
    "visitor",
    "parent",
    "kiosk",
    "outsider",
    "member",
    "other organizer",
    "organizer",
    "admin",
]


@cache
def patterns(resolver=None, parameters=()):
    """{name: its parameters} of every address but the Django admin's."""
    found = {}
    for pattern in (resolver or get_resolver()).url_patterns:
        own = (*parameters, *pattern.pattern.converters)
        if not isinstance(pattern, URLResolver):
            found[pattern.name or str(pattern.pattern)] = own
        elif pattern.namespace != "admin":
            found |= patterns(pattern, own)
    return found


class World:
    def __init__(self, public=True, preset="club"):
        self.pool = build.pool("hedgerow", preset, public=public, members_report=True)
        self.pool.description = AWKWARD
        self.pool.save()
        self.other_pool = build.pool("other")
        self.last_week = build.DAY + timedelta(weeks=1)
        self.born = timezone.localdate().year - 11
        fields = {key: SECRETS[key] for key in ("fide_id", "federation_id", "note")}
        self.junior = build.member(self.pool, build.player(JUNIOR, birth_year=self.born, **fields))
        self.players = [
            self.junior,
            *events.members(self.pool, 4),
            build.member(self.pool, AWKWARD),
        ]
        self.ann, self.bob = self.players[1:3]
        build.game(self.other_pool, self.ann, "1-0", "Outsider")
        self.users = {
            "visitor": AnonymousUser(),
            "outsider": build.account("out", plays=build.player("Outsider")),
            "member": build.account("ann", plays=self.ann),
            "other organizer": build.account("otto", organizes=[self.other_pool]),
            "organizer": build.account("olive", organizes=[self.pool]),
            "admin": build.account("ada", admin=True),
        }
        self._games()
        self._competitions()
        self._paperwork()
        self._room()

    def client(self, role):
        if role == "parent":
            client = Client()
            client.get(self.address("follow_child"))
            return client
        if role in ("kiosk", "tv"):
            return hall.device(self.pool, self.users["organizer"], role)
        if role == "admin's phone":
            return hall.device(self.pool, self.users["admin"], "organizer")
        return Client() if role == "visitor" else build.signed_in(self.users[role])

    def address(self, name, role="organizer", **chosen):
        usual = self.keizer if name in OF_A_SEASON else self.swiss
        usual = self.team if "match" in name else usual
        values = (
            {
                "slug": self.pool.slug,
                "game_id": (self.voided if name == "restore_game" else self.game).pk,
                "player_id": (self.guest if name == "make_member" else self.junior).pk,
                "adjustment_id": self.adjustment.pk,
                "submission_id": self.game.submission_id,
                "user_id": self.users["member"].pk,
                "token": self.link.path.split("/")[2],
                "name": self.backup if name.endswith(("_backup", "_restore")) else "games.csv",
                "season_id": self.season.pk,
                "report_id": (self.sent if name == "withdraw_report" else self.received).pk,
                "note_id": self.note.pk,
                "merge_id": self.merge.pk,
                "import_id": self.imported.pk,
                "draft_id": self.drafts.get(role, self.drafts["organizer"]).pk,
                "tournament_id": (self.cup if "place" in patterns()[name] else usual).pk,
                "place": 1,
                "code": "en-gb",
                "pass_id": self.pass_.pk,
                "tap_id": self.tap.pk,
                "day": build.DAY,
                "match_id": self.match.pk,
                "entry_id": events.entry(self.swiss, JUNIOR).pk,
                "board_id": events.board(self.swiss, "Ann").pk,
                # The first round is over, so it cannot be changed.
                "number": 2 if name in ("change_round", "take_back") else 1,
                "seed": "spent",
                "page": "importing",
            }
            | ({"token": SLIP} if name == "follow_child" else {})
            | chosen
        )
        return reverse(name, kwargs={key: values[key] for key in patterns()[name]})

    def connect_chat(self):
        """Nothing is ever sent to it."""
        outbox.connect(f"mmost://127.0.0.1/{SECRETS['chat']}")

    def _games(self):
        rows = [(JUNIOR, "1-0", player.name) for player in self.players[1:]]
        night = build.night(rows, event=AWKWARD)
        self.client("organizer").post(reverse("enter", args=[self.pool.slug]), night)
        self.game, *_, self.voided = self.pool.games.all()
        self.voided.voided, self.voided.change_reason = True, SECRETS["reason"]
        self.voided.save()
        corrected = build.game(self.pool, self.ann, "1-0", self.bob)
        corrected.result = "0-1"
        corrected.save()
        self.note = self.ann.correction_notes.get()
        self.adjustment = self.pool.adjustments.create(
            player=self.junior, day=build.DAY, points=25, reason=SECRETS["reason"]
        )

    def _competitions(self):
        self.swiss = events.begin(self.pool, self.players, age_groups=[12], rating_bands=[1900])
        events.finish_round(self.swiss)
        events.pair(self.swiss)
        self.round_robin = events.begin(self.pool, self.players[:4], "single", name=AWKWARD)
        events.record(events.board(self.round_robin, JUNIOR), "1/2")
        self.cup = events.entered(self.pool, [self.junior, self.players[5]], "cup", name="Cup")
        make_draw(self.cup)
        self.night = club_night.open_night(self.pool, self.last_week)
        entries.change_players(self.night, self.players[:5])
        club_night.pair_next_game(self.night, 1)
        events.record(chart_of(self.night).open_boards[0], "1-0", self.last_week)
        self.keizer = events.season(self.pool, "keizer", self.players[:5], name="Keizer")
        events.night(self.keizer, ["Ann 1/2 Cyd"], Bob="excused")
        self._team()
        self.season = self.pool.seasons.create(
            name=AWKWARD, starts_on=build.DAY, ends_on=build.DAY + timedelta(30), least_games=1
        )
        close_season(self.season)

    def _room(self):
        """The cup's final is tonight, and a tap on it has come too late."""
        Board.objects.filter(round__tournament=self.cup).update(day=timezone.localdate())
        self.pass_ = passes.issue(self.pool, "tv", self.users["organizer"])
        # So that its code outlasts a slow module.
        self.pool.room_passes.update(made=timezone.now() + timedelta(hours=1))
        self.seal = taps.seal(events.board(self.cup, JUNIOR))
        tap = taps.unseal(self.seal)
        tap.key, tap.result = "late", "1-0"
        self.tap = taps.receive(tap, in_time=False, reason="", undoes="")

    def _team(self):
        self.team = events.create(self.pool, "team", name="Knights")
        self.match = Match(tournament=self.team, opponent=AWKWARD, day=build.DAY, rated=True)
        lines = {
            1: matches.CardLine(self.bob, f"Uma {SECRETS['guest']}", 1800),
            2: matches.CardLine(self.junior, f"Vic {SECRETS['guest']}", 1500, result="1/2"),
        }
        matches.save_card(self.match, lines)
        self.guest = self.pool.guests().last()

    def _paperwork(self):
        def report(reporter, opponent):
            return Report.objects.create(
                pool=self.pool,
                reporter=reporter,
                opponent=opponent,
                reporter_is_white=True,
                result="1-0",
                played_on=self.last_week,
            )

        self.sent, self.received = report(self.ann, self.players[5]), report(self.junior, self.ann)
        parent_links.issue(self.pool, {self.players[3]: SLIP})
        self.link = Link.issue(Link.Purpose.ORGANIZE, pool=self.other_pool)
        merge(self.junior, build.member(self.pool, "Z. Quillfeather"))
        self.merge = self.junior.merges.get()
        with TemporaryDirectory() as folder:
            file = Path(folder) / "old.csv"
            file.write_text("date,white,black,result\n2024-05-06,Bob,Cyd,1-0\n")
            call_command("import_games", self.pool.slug, file, stdout=StringIO())
        self.imported = self.pool.imports.get()
        pasted = b"date,white,black,result\n2024-05-07,Bobb,Cyd,1-0\n2024-05-07,Dee,Cyd,?\n"
        self.drafts = {
            role: self.pool.import_drafts.create(
                user=self.users[role], kind="games", data=pasted, choices=Choices().to_json()
            )
            for role in ("organizer", "admin")
        }
        self.connect_chat()
        PostingChoice.objects.create(pool=self.pool, posts="recaps", for_members_only=True)
        self.backup = backups.take(backups.Occasion.DAILY).stem
