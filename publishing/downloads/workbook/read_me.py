"""The first sheet, which says what the workbook is and how to use it."""

from datetime import date
from textwrap import wrap

from django.utils.translation import gettext as _

from pools.dates import short_date
from pools.models import Club
from pools.templatetags.figures import words
from publishing.downloads.contents import Contents

from .sheets import Sheet

LINE_LENGTH = 80


def write_title(sheet: Sheet, contents: Contents, day: date) -> None:
    pool = contents.pool
    sheet.line(pool.name, "title")
    sheet.line(f"{Club.current().name} · {words(pool.system.title)} · {short_date(day)}", "note")


def write_read_me(sheet: Sheet, contents: Contents, day: date, live: bool) -> None:
    sheet.worksheet.hide_gridlines(2)
    sheet.widths([LINE_LENGTH])
    write_title(sheet, contents, day)
    if contents.confidential:
        sheet.line()
        sheet.line(confidential_warning(), "warning")
    for heading, *paragraphs in _with_formulas() if live else _with_values():
        sheet.line()
        sheet.line(heading, "section")
        for paragraph in paragraphs:
            # Broken here, because not every program makes a row taller for wrapped text.
            for line in wrap(paragraph, LINE_LENGTH):
                sheet.line(line)


def confidential_warning() -> str:
    return _("For organizers only: this file has every real name. Do not publish it.")


def _with_formulas() -> list[tuple[str, ...]]:
    return [
        (
            _("Every rating, worked out in front of you"),
            _(
                "Each expected score, K, change and rating in this workbook is a formula. Click "
                "on one to see where it comes from. The last sheet sets the outcome beside the "
                "ratings that the site showed when the workbook was made."
            ),
        ),
        (
            _("The sheets"),
            _("Rules has the pool's numbers, which the formulas call by name."),
            _("Players has the rating and the games that each player started with."),
            _("Games has a row for each game and adjustment, in order, with both sides' working."),
            _("Ratings has where everyone ends up."),
        ),
        (
            _("Reading a game"),
            _("Before is the rating after the player's previous row."),
            _("Expected is 1 / (1 + 10^((opponent's rating − own rating) / 400))."),
            _(
                "Change is K × (score − expected), rounded, unless the rules give a fixed step. "
                "After is the rating before plus the change, stopping at any floor."
            ),
            _("Counts is 0 for a forfeit or a game that is not rated, which moves nobody."),
        ),
        (
            _("What if?"),
            _(
                "Change a yellow cell, such as a result, a K or an opening rating, and "
                "everything after it is rated again. The site does not change."
            ),
            _(
                "Each row points to its players' previous rows, so do not sort, add or delete "
                "games here, or swap their players. To leave a game out, set Rated to no."
            ),
        ),
    ]


def _with_values() -> list[tuple[str, ...]]:
    return [
        (
            _("This workbook holds values, not formulas"),
            _(
                "This pool's rules cannot be put in spreadsheet formulas, so the ratings are "
                "copied from the site, and changing a result here changes nothing else. Each "
                "game's page on the site shows its arithmetic, step by step."
            ),
        ),
        (
            _("The sheets"),
            _("Rules has the pool's numbers."),
            _("Players has the rating and the games that each player started with."),
            _(
                "Games has a row for each game and adjustment, in order. Where games are rated "
                "together, a player's whole change stands beside the last of theirs."
            ),
            _("Ratings has where everyone ends up."),
        ),
    ]
