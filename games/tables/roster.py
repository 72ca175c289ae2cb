import django_tables2 as tables
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.templatetags.names import link_to, public_name_tag
from pools.models import Membership
from pools.numbers import local
from pools.tables import PoolTable, styled


class RosterTable(PoolTable):
    player = tables.Column(_("Player"), order_by=("player__search_key", "pk"), attrs=styled("grow"))
    now = tables.Column(
        _("Rating"), default="–", initial_sort_descending=True, attrs=styled("number")
    )
    rating = tables.Column(_("Opening rating"), default="–", attrs=styled("number wide"))
    games = tables.Column(_("Earlier games"), attrs=styled("number wide"))
    edit = tables.Column(_("Manage"), orderable=False, empty_values=(), attrs=styled("number"))

    class Meta:
        order_by = "player"

    def render_player(self, record: Membership) -> str:
        player = record.player
        tags = [
            (gettext("archived"), record.archived),
            (gettext("has an account"), player.user_id),
        ]
        return format_html(
            '{} <span class="quiet">{}</span> {} {}',
            link_to(player, self.viewer, self.pool.slug),
            "" if player.note in self.viewer.label(player) else player.note,
            public_name_tag(player, self.viewer),
            format_html_join(" ", '<span class="tag">{}</span>', ([tag] for tag, on in tags if on)),
        )

    def render_rating(self, value: float) -> str:
        return local(f"{value:g}")

    def render_games(self, value: int) -> int | str:
        return value or "–"

    def render_edit(self, record: Membership) -> str:
        address = reverse("edit_player", args=[self.pool.slug, record.player_id])
        return format_html('<a href="{}">{}</a>', address, gettext("Edit"))
