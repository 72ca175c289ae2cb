from django import template

from tournaments.bracket_sheet import BracketSheet, SheetTie
from tournaments.models import Board

register = template.Library()


@register.filter
def tie_of(sheet: BracketSheet, board: Board) -> SheetTie:
    return sheet.shown(sheet.bracket.ties[board.round.number, board.number])
