"""What queued messages say, from the club as it is now and as a visitor sees it."""

from itertools import groupby

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game
from players.viewer import Viewer
from pools.chat_text import chat_text
from pools.dates import short_date
from pools.models import Club, Pool
from publishing.static_copy.models import published_address
from tournaments.recap import Recap
from tournaments.summary import chat_summary, result_line

from .models import ChatMessage, Posts, posts_of

# Fewer are no club night, and have a recap only if an organizer asks.
FEWEST_GAMES = 3


def word(messages: list[ChatMessage]) -> tuple[str, list[ChatMessage]]:
    """The text for one message or a run of one pool's results, and those that it tells of."""
    first = messages[0]
    if first.pool is None:
        test = _("This is a test from %s. Its chat messages will arrive here.")
        return chat_text([[test % Club.current().name]]), messages
    posts = posts_of(first.pool)
    if first.day is None:
        return _results(first.pool, messages) if posts == Posts.EVERYTHING else ("", [])
    recap = Recap(first.pool, first.day)
    fewest = FEWEST_GAMES if first.kind == ChatMessage.Kind.RECAP else 1
    if posts == Posts.NOTHING or recap.count < fewest:
        return "", []
    # An address on the club's Wi-Fi would lead nowhere from home.
    address = settings.PUBLIC_URL and settings.PUBLIC_URL + recap.get_absolute_url()
    return chat_summary(recap, address or published_address(first.pool)), messages


def _results(pool: Pool, messages: list[ChatMessage]) -> tuple[str, list[ChatMessage]]:
    ids = list(dict.fromkeys(message.game_id for message in messages))
    earlier = ChatMessage.objects.sent().filter(game_id__in=ids)
    announced = set(earlier.values_list("game_id", flat=True))
    found = pool.games.select_related("white", "black").in_bulk(ids)
    games = [game for pk in ids if (game := found.get(pk)) and (pk in announced or not game.voided)]
    name = Viewer().label

    def line(game: Game) -> str:
        if game.pk not in announced:
            return result_line(game, name)
        return (_("Void: %s") if game.voided else _("Corrected: %s")) % result_line(game, name)

    paragraphs = [
        [pool.name if day == timezone.localdate() else f"{pool.name} · {short_date(day)}"]
        + [line(game) for game in of_day]
        for day, of_day in groupby(games, key=lambda game: game.played_on)
    ]
    told = {game.pk for game in games}
    return chat_text(paragraphs), [message for message in messages if message.game_id in told]
