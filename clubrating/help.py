"""The manual in docs/, served as Help, and which part of it explains each page of the site."""

import re
import struct
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from pools.access import Request

# The pages of docs/help/ and of docs/, in the order of the menu.
TASKS = ["start", "club-night", "competitions", "members", "schools", "keep-it-safe"]
REFERENCE = [
    *(
        "importing",
        "exporting",
        "website",
        "publishing",
        "chat",
        "players",
        "tournaments",
        "room",
        "rating-systems",
    ),
    *("comparing-rules", "languages", "hosting", "commands", "performance", "python"),
]

# These lead to the `help_section` of the tournament's format, if it names one.
FORMATS_PAGES = ("tournament", "pairings", "round", "standings", "choose_players", "change_round")
# Each section, and the URL names of the pages that it explains.
EXPLAINS = {
    "start#open-your-club": "club_settings new_pool pool_settings remove_demo",
    "start#bring-in-your-spreadsheet": "imports import_review import_old_ratings",
    "start#add-players": "roster new_player edit_player adjust edit_adjustment",
    "start#read-the-leaderboard": "leaderboard player",
    "start#choose-the-rules": "rules",
    "start#share-the-work": "accounts organizers open_links new_link",
    "club-night#run-the-evening": "club_night",
    "club-night#let-the-room-run-itself": "screens screen_code held_taps settle_tap room tonight",
    "club-night#show-it-in-the-room": """print_pairings print_result_sheet
        print_schedule print_crosstable print_ratings print_standings""",
    "club-night#share-the-recap": "recap",
    "club-night#enter-results-from-paper": "enter entered",
    "club-night#put-a-mistake-right": "games game correct_game void_game restore_game change_log",
    "competitions#set-one-up": "tournaments new_tournament tournament_settings choose_players",
    "competitions#formats": "entries edit_entry pair change_round date_round take_back",
    "competitions#groups-and-next-season": "groups next_season finish_tournament reopen_tournament",
    "competitions#cup": "tie decide_tie",
    "competitions#enter-and-correct-results": """tournament pairings round edit_board side_game
        delete_tournament""",
    "competitions#team-matches": "match new_match edit_match print_match delete_match",
    "competitions#read-the-standings": "standings crosstable entry_card",
    "competitions#give-awards-for-a-season": """seasons season new_season edit_season
        reopen_season delete_season""",
    "members#show-members-their-week": "this_is_me",
    "members#invite-a-member": "me",
    "members#let-members-report-results": """reports settle_report report_result report_board
        dispute_report""",
    "members#mend-a-mixed-up-name": "merge_player undo_merge move_games",
    "members#remove-someones-name": "anonymize_player delete_backups",
    "schools#let-parents-follow": "parents parent_slips children keep_children",
    "schools#print-certificates": "certificates",
    "keep-it-safe#take-a-backup-home": "backups",
    "keep-it-safe#go-back-to-a-backup": "upload_backup restore_backup undo_restore",
    "keep-it-safe#move-to-another-computer": "first_upload first_restore",
    "keep-it-safe#see-that-all-is-well": "status",
    "keep-it-safe#get-back-in": "change_password",
    "importing#questions": "import_reading import_problems",
    "importing#names-and-events": "import_names",
    "importing#importing-again": "import_doubts",
    "importing#undo": "undo_import",
    "exporting": "downloads",
    "website": "share",
    "start#put-it-online": "publish published_zip",
    "publishing": "web_space",
    "chat": "chat",
    "rating-systems": "how_ratings_work",
    "comparing-rules": "compare_rules",
    "comparing-rules#calculator": "calculator",
}
SECTIONS = {name: section for section, names in EXPLAINS.items() for name in names.split()}

MARKDOWN = MarkdownIt().enable("table")


@dataclass(frozen=True)
class HelpPage:
    address: str
    title: str
    html: str
    language: str


@require_safe
def help_page(request: Request, page: str = TASKS[0]) -> HttpResponse:
    if page not in TASKS + REFERENCE:
        raise Http404
    menus = {_("Help"): map(read_page, TASKS), _("Reference"): map(read_page, REFERENCE)}
    return render(request, "clubrating/help.html", {"page": read_page(page), "menus": menus})


def address_of(section: str) -> str:
    """Where the site serves "page" or "page#anchor"."""
    page, mark, anchor = section.partition("#")
    path = reverse("help") if page == TASKS[0] else reverse("help_page", args=[page])
    return path + mark + anchor


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that a link works in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def read_page(name: str) -> HelpPage:
    return _read(name, get_language())


@cache
def _read(name: str, language: str) -> HelpPage:
    """A translation keeps the English page's anchors, in order."""
    english = settings.ASSETS / ("docs/help" if name in TASKS else "docs") / f"{name}.md"
    own = (Path(path, to_locale(language), "help", english.name) for path in settings.LOCALE_PATHS)
    file = next(filter(Path.exists, own), english)
    original, tokens = (MARKDOWN.parse(each.read_text("utf-8")) for each in (english, file))
    headings = (text.content for tag, text in pairwise(original) if tag.type == "heading_open")
    for token in tokens:
        if token.type == "heading_open":
            token.attrs["id"] = anchor_of(next(headings, ""))
        # The Content-Security-Policy allows no inline style, which is how a column is aligned.
        if token.attrs.pop("style", None):
            token.attrs["class"] = "text-end"
        for child in token.children or ():
            _point_at_the_site(child)
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    # What is too wide for a phone scrolls, by keyboard too.
    html = re.sub("<(table|pre)>", r'<div class="panel flush" tabindex="0">\g<0>', html)
    html = re.sub("</(table|pre)>", r"\g<0></div>", html)
    written_in = settings.LANGUAGE_CODE if file == english else language
    return HelpPage(address_of(name), tokens[1].content, mark_safe(html), written_in)


def _point_at_the_site(token: Token) -> None:
    """Links and pictures are written as paths between files."""
    if token.type == "image":
        picture = settings.ASSETS / "static/help" / Path(str(token.attrs["src"])).name
        # A PNG's size is in its header. Without it, text would move away from an anchor on loading.
        width, height = struct.unpack_from(">II", picture.read_bytes(), 16)
        token.attrs.update(src=static(f"help/{picture.name}"), width=width, height=height)
    elif link := re.fullmatch(r"[\w./]*?([\w-]+)\.md(#.+)?", str(token.attrs.get("href"))):
        token.attrs["href"] = address_of(link[1] + (link[2] or ""))
