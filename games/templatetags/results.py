from django import template

from games.scoring import describe
from games.tables.games import result_link

register = template.Library()
register.filter(result_link)
register.filter("described_in", describe)
