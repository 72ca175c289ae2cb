from django import template

from games.scoring import describe
from games.tables.games import game_change, result_link

register = template.Library()
register.filter(game_change)
register.filter(result_link)
register.filter("described_in", describe)
