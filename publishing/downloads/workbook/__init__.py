"""A pool as an xlsx workbook. Under the Elo presets, its formulas work out every rating."""

from datetime import date
from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _

from pools.models import Pool
from publishing.downloads.contents import Contents
from publishing.downloads.tables import ratings_table, roster_table

from . import formulas
from .games import StoredChanges, write_games
from .live_formulas import Figures, LiveFormulas
from .read_me import confidential_warning, write_read_me, write_title
from .rules import RuleSets, RulesSheet
from .sheets import FIRST_DATE, SHEET_ROWS, Book, CellFormula, Column, Sheet

# The sheet of games has two rows of headings.
MOST_ROWS = SHEET_ROWS - 2


def write_workbook(contents: Contents, file: IO[bytes]) -> None:
    pool, today = contents.pool, timezone.localdate()
    rule_sets = RuleSets(pool)
    live = has_formulas(pool)
    book = Book(file, pool.name)
    with book.workbook:
        # An import takes the first sheet that fits, which for a roster must not be Ratings.
        names = _("Read me"), _("Rules"), _("Players"), _("Games"), _("Ratings")
        read_me, rules, players, games, ratings = (Sheet(book, name) for name in names)
        write_read_me(read_me, contents, today, live)
        RulesSheet(rules, rule_sets, live).write()
        openings = _write_players(players, contents, live)
        if live:
            live_formulas = LiveFormulas(contents, rule_sets, openings)
            write_games(games, contents, live_formulas, live)
            _write_check(ratings, contents, live_formulas, today, games.prefix)
        else:
            write_games(games, contents, StoredChanges(contents), live)
            _write_ratings(ratings, contents, today)


def write_ratings(contents: Contents, file: IO[bytes]) -> None:
    book = Book(file, contents.pool.name)
    with book.workbook:
        _write_ratings(Sheet(book, _("Ratings")), contents, timezone.localdate())


def has_formulas(pool: Pool) -> bool:
    if type(pool.rulebook.first) not in formulas.SYSTEMS:
        return False
    # Decay subtracts dates, which a spreadsheet cannot do before its calendar begins.
    return not (RuleSets(pool).decay and pool.games.filter(played_on__lt=FIRST_DATE).exists())


def _write_players(sheet: Sheet, contents: Contents, live: bool) -> dict[int, Figures]:
    """Returns where each player's opening rating, games and peak are."""
    sheet.line(_("What each player started with"), "title")
    sheet.line(_("A player with no rating here started as a newcomer."), "note")
    sheet.line()
    first_row = sheet.row + 1
    sheet.table(roster_table(contents), inputs=("rating", "games") if live else ())
    return {
        member.player_id: Figures(*(f"{sheet.prefix}{letter}{row}" for letter in "BCD"))
        for row, member in enumerate(contents.members, first_row)
    }


def _write_ratings(sheet: Sheet, contents: Contents, today: date) -> None:
    write_title(sheet, contents, today)
    sheet.line(confidential_warning() if contents.confidential else None, "note")
    sheet.table(ratings_table(contents))


def _write_check(
    sheet: Sheet, contents: Contents, live_formulas: LiveFormulas, today: date, games_prefix: str
) -> None:
    """Everyone's rating by the formulas, beside the site's."""
    places = contents.places()
    closings = [live_formulas.closing(place.player.pk, today, games_prefix) for place in places]
    gaps = [live_formulas.rating(place.player.pk, today) - (place.rating or 0) for place in places]
    write_title(sheet, contents, today)
    first_row = sheet.row + 3
    sheet.line(
        _agreement(f"E{first_row}:E{first_row + len(places)}", sum(map(bool, gaps))), "section"
    )
    sheet.line()
    sheet.head(
        [
            Column(_("Name"), "text", 30),
            Column(_("Rating"), "rating", 10),
            Column(_("Games"), width=10),
            Column(_("On the site"), width=12),
            Column(_("Difference"), "change", 12),
            Column(_("Rank on the site"), "quiet", 10),
            Column(_("Id"), "quiet", 8),
        ]
    )
    for place, closing, gap in zip(places, closings, gaps, strict=True):
        difference = CellFormula(f"B{sheet.row}-D{sheet.row}", gap)
        name = contents.viewer.name(place.player)
        sheet.write([name, *closing, place.rating, difference, place.rank, place.player.pk])


def _agreement(differences: str, differing: int) -> CellFormula:
    same, other = _("Every rating agrees with the site."), _("Ratings that differ from the site: ")
    count = f"SUMPRODUCT(--({differences}<>0))"
    return CellFormula(
        f"IF({count}=0,{_quoted(same)},{_quoted(other)}&{count})",
        f"{other}{differing}" if differing else same,
    )


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))
