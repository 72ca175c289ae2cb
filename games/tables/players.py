import django_tables2 as tables
from django.utils.translation import gettext_lazy as _

from games.models import Standing
from players.templatetags.names import link_to
from pools.dates import short_date
from pools.tables import PoolTable, most_first, styled


class PlayersTable(PoolTable):
    """Who plays in a pool, with nothing that says who is best."""

    player = tables.Column(_("Player"), order_by=("name_order", "player_id"), attrs=styled("grow"))
    games = tables.Column(_("Games"), orderable=False, attrs=styled("number"))
    last_played = most_first(_("Last played"), "number quiet", "last_played", "-name_order")

    def render_player(self, record: Standing) -> str:
        return link_to(record.player, self.viewer, self.pool.slug)

    def render_games(self, record: Standing) -> int:
        return record.wins + record.draws + record.losses

    def render_last_played(self, record: Standing) -> str:
        return short_date(record.last_played) if record.last_played else ""
