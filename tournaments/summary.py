"""A recap in words, for a group chat or a link's preview, with the names that a visitor sees."""

from collections.abc import Callable, Iterator

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from players.models import Player
from players.viewer import Viewer
from pools.chat_text import chat_text
from pools.templatetags.figures import score, signed

from .recap import NightScore, Recap

# With more, nobody would scroll to the tables.
MOST_TOLD = 40
Namer = Callable[[Player], str]


def chat_summary(recap: Recap, address: str) -> str:
    name = Viewer().label
    paragraphs = [[title(recap), turnout(recap)], [*_headlines(recap, name)]]
    paragraphs.append(
        [f"{what}: {', '.join(map(name, who))}" for what, who in recap.milestones.items()]
    )
    for part in recap.parts:
        for heading, games in part.games.items() if recap.count <= MOST_TOLD else ():
            told = (result_line(game, name) for game in games)
            paragraphs.append([" · ".join(filter(None, [part.title, heading])), *told])
        paragraphs += part.in_brief(name)
        if table := part.table:
            lines = (f"{place}. {name(player)} {figure}" for place, player, figure in table.lines)
            paragraphs.append([f"{part.title} · {table.title}", *lines])
    if climbers := [f"{name(m.player)} {m.rating} ({signed(m.change)})" for m in recap.climbers]:
        paragraphs.append([_("Movers"), *climbers])
    return chat_text(paragraphs, address)


def link_preview(recap: Recap) -> dict[str, str]:
    facts = [turnout(recap), *_headlines(recap, Viewer().name)]
    return {"heading": title(recap), "summary": " · ".join(facts)}


def title(recap: Recap) -> str:
    return " · ".join([recap.pool.name, dateformat.format(recap.day, _("l j F Y"))])


def turnout(recap: Recap) -> str:
    games, players = recap.count, len(recap.scores)
    counts = [
        ngettext("%d game", "%d games", games) % games,
        ngettext("%d player", "%d players", players) % players if players else "",
    ]
    return " · ".join(filter(None, counts))


def tally(night: NightScore) -> str:
    # Not "1/2", which reads as a draw.
    facts = {"points": score(night.points), "games": night.record.games}
    return _("%(points)s from %(games)d") % facts


def result_line(game: Game, name: Namer) -> str:
    return f"{name(game.white)} {game.notation} {name(game.black)}"


def _headlines(recap: Recap, name: Namer) -> Iterator[str]:
    if top := recap.top_scores:
        facts = {"names": ", ".join(name(each.player) for each in top), "tally": tally(top[0])}
        yield _("Top score: %(names)s, %(tally)s") % facts
    if upset := recap.upset:
        yield _("Upset: %(winner)s (%(own)d) beat %(loser)s (%(other)d)") % {
            "winner": name(upset.winner),
            "own": upset.winners_rating,
            "loser": name(upset.loser),
            "other": upset.losers_rating,
        }
    for best in recap.climbers[:1]:
        facts = {"name": name(best.player), "change": signed(best.change)}
        yield _("Biggest gain: %(name)s, %(change)s") % facts
