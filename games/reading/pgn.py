"""PGN files, read as a table with a row for each game. The moves are skipped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.reading import limits
from games.reading.dates import is_unknown
from games.reading.records import NO_HEADER, FileFormat, Layout
from games.reading.roles import Role
from games.reading.tables import LabelledTable, RawTable

_TAG = r'\[[ \t]*(?P<tag>\w{1,50})[ \t]*"(?P<value>[^\n]{0,2000}?)(?<![^\\]\\)"[ \t]*\]'
_COMMENT = r"\{[^{}]*\}|(?:;|^%)[^\n]*"
_BROKEN_TAG = r"\[[^\n]*"
_MOVES = r"(?P<moves>[^\s\[{;][^\[{;\n]*)"
_TOKEN = re.compile(f"{_TAG}|{_COMMENT}|{_BROKEN_TAG}|{_MOVES}", re.MULTILINE)
_PLAYER_TAG = re.compile(r'(?:^|[\r\n\]])[ \t]{0,20}\[ ?(?:White|Black|Event) *"', re.IGNORECASE)
_ENDINGS = ("1-0", "0-1", "1/2-1/2")
_ONCE_A_GAME = ("event", "site", "date", "round", "white", "black")
_COPIED = {
    Role.WHITE: "white",
    Role.BLACK: "black",
    Role.SCORE: "score",
    Role.EVENT: "event",
    Role.ROUND: "round",
    Role.RATED: "rated",
    Role.WHITE_RATING: "whiteelo",
    Role.BLACK_RATING: "blackelo",
    Role.WHITE_ID: "whiteclubid",
    Role.BLACK_ID: "blackclubid",
    Role.WHITE_FIDE_ID: "whitefideid",
    Role.BLACK_FIDE_ID: "blackfideid",
    Role.ADJUSTMENT: "adjustment",
    Role.REASON: "reason",
}
_ROLES = (Role.DATE, Role.TIME, Role.RESULT, Role.REMARK, *_COPIED)


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    last_moves: str = ""
    has_moves: bool = False


def looks_like_pgn(text: str) -> bool:
    return bool(_PLAYER_TAG.search(text, 0, 100_000))


def pgn_table(text: str, encoding: str) -> LabelledTable:
    limits.check_rows(_commonest_tag(text))
    rows = []
    for game in _games(re.sub(r"\r\n?", "\n", text)):
        rows.append((game.line, _cells(game)))
        limits.check_rows(len(rows))
    used = {
        role: index for index, role in enumerate(_ROLES) if any(row[index] for _line, row in rows)
    }
    needed = {role: _ROLES.index(role) for role in (Role.WHITE, Role.BLACK, Role.RESULT)}
    return LabelledTable(
        RawTable(Layout(FileFormat.PGN, encoding), rows.__iter__), NO_HEADER, used | needed
    )


def _commonest_tag(text: str) -> int:
    """How often a tag comes that no game has twice: a quick count, for a file over the limit."""
    if text.count("[") <= limits.MAX_ROWS:
        return 0
    return max(text.count(f'[{name} "') for tag in _ONCE_A_GAME for name in (tag, tag.title()))


def _games(text: str) -> Iterator[_Game]:
    """A game ends at the first tag after its moves or, if it has none, when a tag comes again."""
    game = block = _Game(0)  # the block is the tags since the last empty line
    line, position = 1, 0
    for token in _TOKEN.finditer(text):
        if token["moves"] and game.tags:
            game.last_moves = token["moves"]
            game.has_moves = game.has_moves or "." in token["moves"]
        if not token["tag"]:
            continue
        gap = text.count("\n", position, token.start())
        line, position = line + gap, token.start()
        name = token["tag"].lower()
        if gap > 1:
            block = _Game(line)
        if game.last_moves or not game.tags or _starts_another(name, game):
            carried = not game.last_moves and len(block.tags) < len(game.tags)
            following = block if carried and name not in block.tags else _Game(line)
            for tag in following.tags:
                game.tags.pop(tag, None)
            if game.tags:
                yield game
            game, block = following, _Game(line)
        value = re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
        game.tags[name] = block.tags[name] = "" if value == "?" else value
    if game.tags:
        yield game


def _starts_another(tag: str, game: _Game) -> bool:
    return tag in game.tags and tag in _ONCE_A_GAME


def _cells(game: _Game) -> list[str]:
    tags = game.tags
    dates = [tags.get(name, "") for name in ("date", "utcdate", "enddate", "eventdate")]
    known = [date for date in dates if not is_unknown(date) and not date.startswith("?")]
    date = next((date for date in dates[:3] if date in known and "?" not in date), "")
    date = date or next(iter(known), "")
    utc_time = tags.get("utctime", "") if tags.get("utcdate", date) == date else ""
    time = tags.get("time") or tags.get("starttime", "")
    if utc_time and not is_unknown(utc_time.replace(":", "")):
        time = f"{utc_time} UTC" if "utcdate" in tags else utc_time
    ending = tags.get("termination", "")
    if ending.lower() == "abandoned" and not game.has_moves:  # Lichess's word for a no-show
        ending = "forfeit"
    result = _result(game)
    # PGN has no result for a game that both sides lose.
    if result == "0-0" or (result == "*" and tags.get("forfeit") == "both"):
        result = "-/-"
    return [date, time, result, ending, *(tags.get(name, "") for name in _COPIED.values())]


def _result(game: _Game) -> str:
    tagged = game.tags.get("result", "")
    ending = "".join(game.last_moves.split()[-1:])
    if ending not in _ENDINGS or ending == tagged:
        return tagged or "*"
    if tagged in _ENDINGS:
        return _("%(tagged)s in the tag but %(ending)s after the moves") % {
            "tagged": tagged,
            "ending": ending,
        }
    return ending if tagged in ("", "*") else tagged
