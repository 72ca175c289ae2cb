"""Results as people write them."""

import re
from collections import Counter
from dataclasses import dataclass

from games.reading.dates import month_number
from games.reading.text import clean_text, phrase, vocabulary, words
from games.results import Result
from players.names import fold

Score = tuple[float, float]

WHITE_WORDS = vocabulary(
    "white, w, weiß, blanc, blancs, blancas, bianco, brancas, wit, vit, hvit, hvid, białe, белые"
)
BLACK_WORDS = vocabulary(
    "black, b, schwarz, noir, noirs, negras, nero, pretas, zwart, svart, sort, czarne, чёрные"
)
WIN_WORDS = vocabulary(
    "w, win, wins, won, beat, beats, def, defeated, victory, sieg, gewinnt, gewonnen, victoire, "
    "gagne, victoria, gana, ganan, vittoria, vitória, winst, wint, vinst, seier, победа"
)
_LOSS_WORDS = vocabulary(
    "l, loss, lose, loses, lost, lost to, niederlage, verloren, défaite, perdu, derrota, "
    "sconfitta, verlies, förlust, tap, поражение"
)
DRAW_WORDS = vocabulary(
    "d, draw, drawn, drew, drew with, tie, tied, stalemate, remis, remise, unentschieden, nul, "
    "nulle, match nul, partie nulle, tablas, empate, patta, pareggio, gelijkspel, oavgjort, "
    "uavgjort, remi, remíza, döntetlen, tasapeli, jigo, ничья"
)
_NAMED = (
    dict.fromkeys(
        WHITE_WORDS | WIN_WORDS | vocabulary("home, player 1, p1, a, player a, i won"), Result.WHITE
    )
    | dict.fromkeys(
        BLACK_WORDS | _LOSS_WORDS | vocabulary("away, player 2, p2, player b, i lost"), Result.BLACK
    )
    | dict.fromkeys(DRAW_WORDS, Result.DRAW)
    | {"double forfeit": Result.DOUBLE_FORFEIT, "double default": Result.DOUBLE_FORFEIT}
)
_SIGNS = {
    "+-": Result.WHITE_FORFEIT_WIN,
    "-+": Result.BLACK_FORFEIT_WIN,
    "--": Result.DOUBLE_FORFEIT,
    "==": Result.DRAW,
}
_FORFEIT = re.compile(
    r"\b(?:forfeit(?:ed)?|default(?:ed)?|walk ?over|w ?o|ff|no show|unplayed|kampflos|forfait"
    r"|incomparecencia|walkower|reglementair)\b"
)
_ON_TIME = re.compile(r"\b(?:time|flag|clock|zeit|temps|tiempo|tempo)\b")
_NO_DRAW = vocabulary(
    "break, breaker, breaks, offer, offers, offered, declined, refused, size, odds, chance, "
    "probability, prob, rate, position, number"
)
_FORFEIT_MARKS = vocabulary("f, k, r, def, dflt")
_PLAYED_MARKS = vocabulary(
    "on, by, time, forfeit, flag, timeout, zeit, temps, tiempo, resign, resigns, resigned, "
    "resignation, mate, checkmate, stalemate, agreed, agreement, repetition, adjudicated, "
    "adjudication, aet, ot"
)
_UNFINISHED = vocabulary(
    "adjourned, adj, postponed, pending, unfinished, ongoing, in progress, not played, unplayed, "
    "cancelled, canceled, abandoned, aborted, void, tbd, tba, na, n/a, vs, v, pp, p-p, verlegt, "
    "verschoben, offen, reporté, reportée, ajournée, aplazada, uitgesteld, afgebroken, "
    "niet gespeeld, nicht gespielt, hängepartie, non jouée"
)
BYE_WORDS = vocabulary(
    "bye, half bye, half-point bye, full-point bye, zero-point bye, ½ bye, spielfrei, freilos, "
    "exempt, exempte, descansa, descanso, riposo, vrij, vrijgeloot, oneven, frirond, pauza"
)
ABSENCE_WORDS = vocabulary(
    "absent, absence, not paired, unpaired, withdrawn, abwesend, nicht ausgelost, ausente, "
    "afwezig, absente, non apparié, niet ingedeeld, zonder bericht, afwezig zonder bericht, "
    "fehlt, unentschuldigt, non excusé, non excusée"
)
EXCUSED_WORDS = vocabulary(
    "afgemeld, met bericht, afwezig met bericht, verhinderd, entschuldigt, abgemeldet, "
    "excusé, excusée, absent excusé, absente excusée"
)
DUTY_WORDS = vocabulary(
    "extern, externe wedstrijd, clubdienst, bardienst, clubverplichting, dienst, "
    "vereinsdienst, mannschaftskampf, de service, interclubs"
)

_POINTS = r"(\d{1,4}(?:[.,]\d{1,2})?|[.,]5)"
_PAIR = re.compile(rf"{_POINTS}(?: ?[-:/x] ?| to | ){_POINTS}")
_SET = re.compile(r"(\d\d?)[-:](\d\d?)(?:\(\d+\))?")
_CHESS: dict[Score, Result] = {(1, 0): Result.WHITE, (0.5, 0.5): Result.DRAW, (0, 1): Result.BLACK}
_BY_FORFEIT = {Result.WHITE: Result.WHITE_FORFEIT_WIN, Result.BLACK: Result.BLACK_FORFEIT_WIN}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"⁄": "/"})
# As the French federation's programs print a draw and the forfeits.
_FRENCH = {"x-x": "0.5-0.5", "1-f": "+-", "f-1": "-+", "f-f": "--"}
_FOOTBALL_POOLS = {"1", "x", "2", ""}  # home, draw, away, and not yet played
_LONGEST = 60


@dataclass(frozen=True, slots=True)
class Scoring:
    """A file's way of writing results, which decides the few that could mean two things."""

    chess: bool = False  # so 2-1 is a slip
    goalless_draws: bool = False  # so 0-0 is no double forfeit
    lone_numbers: tuple[float, ...] = (1, 0.5, 0)  # a win, a draw and a loss for the first player
    has_scores: bool = False  # such as 11-7, which are worth keeping

    @classmethod
    def of(cls, texts: Counter[str], *, colours: bool, two_columns: bool) -> "Scoring":
        chess = other = 0
        lone = set()
        halves = False
        for text, count in texts.items():
            text = _normal(text[:_LONGEST])
            score = _score(text)
            lone.add(text)
            halves = halves or score == (0.5, 0.5) or text in ("0.5", "=")
            if score in _CHESS or text in ("0.5", "="):
                chess += count
            elif score and any(score):
                other += count
        is_chess = (halves or colours) and chess > 2 * other
        numbers: tuple[float, ...] = (1, 0.5, 0)
        if "-1" in lone and not halves:
            numbers = (1, 0, -1)
        elif "2" in lone and lone <= _FOOTBALL_POOLS:
            numbers = (1, 0.5, 2)
        has_scores = not is_chess and other > 0
        return cls(is_chess, has_scores or (two_columns and not is_chess), numbers, has_scores)

    def result(self, text: str) -> Result | None:
        if len(text) > _LONGEST:
            return None
        text = _normal(text)
        if signs := re.fullmatch(r"([-+=]) ?[-/:]? ?([-+=])", text):
            return _SIGNS.get(signs[1] + signs[2])
        if text == "=" or (text == "x" and 2 in self.lone_numbers):
            return Result.DRAW
        if re.fullmatch(rf"-?{_POINTS}", text):
            results = dict(zip(self.lone_numbers, _CHESS.values(), strict=True))
            return results.get(float(text.replace(",", ".")))
        if score := _score(text):
            return self._from_score(score)
        return _from_words(text) or self._from_spreadsheet(text) or self._with_remark(text)

    def _from_score(self, score: Score) -> Result | None:
        first, second = score
        if score == (0, 0):
            return Result.DRAW if self.goalless_draws else Result.DOUBLE_FORFEIT
        if self.chess or first + second < 1:
            return _CHESS.get(score)
        return Result.DRAW if first == second else Result.WHITE if first > second else Result.BLACK

    def _from_spreadsheet(self, text: str) -> Result | None:
        """Undo a spreadsheet's taking 1-0 for January 2000, 1:0 for a time or 1/2 for a day."""
        if clock := re.fullmatch(r"(\d\d?):(\d\d):00", text):
            return self._from_score((int(clock[1]), int(clock[2])))
        parts = [str(month_number(part) or part) for part in words(text)]
        named_month = parts != words(text)
        if text in ("2000-01-01", "01/01/2000", "1/1/2000", "01.01.2000") or (
            named_month and parts == ["1", "00"]
        ):
            return Result.WHITE
        if self.chess and (
            re.fullmatch(r"\d{4}-(?:01-02|02-01)", text)
            or (named_month and sorted(part.lstrip("0") for part in parts) == ["1", "2"])
        ):
            return Result.DRAW
        return None

    def _with_remark(self, text: str) -> Result | None:
        """1-0 ff, 1F-0F, 0-1 (time)."""
        remark = " ".join(part for part in words(text) if part.isalpha())
        bare = re.sub(r"[^\W\d_]+[./]?|[()\[\]]", "", text).strip()
        if not remark or not bare or re.search(r"[^\W\d_]", bare):
            return None
        result = self.result(bare)
        if result and (says_forfeit(remark) or set(remark.split()) <= _FORFEIT_MARKS):
            return as_forfeit(result)
        return result if set(remark.split()) <= _PLAYED_MARKS else None


def parse_result(text: str) -> Result | None:
    """One typed result, from White's side, or None if it is not one."""
    return Scoring().result(text)


def parse_score(text: str) -> str:
    """As games/scores.py keeps them, or nothing if it is no score."""
    text = _normal(text) if len(text) <= _LONGEST else ""
    score = _score(text)
    if score and _PAIR.fullmatch(text):
        return "{:g}-{:g}".format(*score)
    return re.sub("[ ,;]+", " ", text).replace(":", "-")[:_LONGEST] if score else ""


def is_unfinished(text: str) -> bool:
    return not text.strip(" *?-–—:.") or phrase(text) in _UNFINISHED


def says_forfeit(remark: str) -> bool:
    """Whether a short remark says that nobody played. A loss on time was played."""
    text = phrase(remark)
    return text.count(" ") < 5 and bool(_FORFEIT.search(text)) and not _ON_TIME.search(text)


def mentions_draw(text: str) -> bool:
    written = set(words(text))
    return not written & _NO_DRAW and any(len(word) > 1 for word in written & DRAW_WORDS)


def is_nil_nil(text: str) -> bool:
    return _score(_normal(text[:_LONGEST])) == (0, 0)


def as_forfeit(result: Result) -> Result:
    return _BY_FORFEIT.get(result, Result.DOUBLE_FORFEIT) if result.played else result


def names_both_sides(text: str) -> bool:
    """True for 1-0 and +/-; false for 1 and “won”, which speak of one player."""
    text = _normal(text[:_LONGEST])
    return bool(_PAIR.match(text) or re.fullmatch(r"[-+] ?[-/:]? ?[-+]", text))


def _normal(text: str) -> str:
    text = re.sub(r"(\d) ?½", r"\1.5", clean_text(text)).replace("½", "0.5")
    text = fold(text).translate(_DASHES).lstrip("'’")
    text = re.sub(r'^="(.*)"$', r"\1", text)
    text = _FRENCH.get(text.replace(" ", ""), text)
    return re.sub(r"(?<![\d/])1 ?/ ?2(?!\d|/\d\d)", "0.5", text)


def _score(text: str) -> Score | None:
    if pair := _PAIR.fullmatch(text):
        return float(pair[1].replace(",", ".")), float(pair[2].replace(",", "."))
    sets = [_SET.fullmatch(part) for part in re.split(r"[ ,;]+", text)]
    if len(sets) < 2 or not all(sets):
        return None
    margins = [int(games[1]) - int(games[2]) for games in sets if games]
    return sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)


def _from_words(text: str) -> Result | None:
    """Draw, Black, White wins, won by forfeit, and Go's B+R."""
    written = phrase(text)
    if go := re.fullmatch(r"([bw]) ?\+ ?(?:[\d.,]*|r|res|resign|t|time|(f|forfeit))", text):
        return as_forfeit(_NAMED[go[1]]) if go[2] else _NAMED[go[1]]
    if written in _NAMED:
        return _NAMED[written]
    parts = [part for part in _FORFEIT.sub("", written).split() if part not in _PLAYED_MARKS]
    result = _NAMED.get(" ".join(parts))
    if len(parts) > 1 and parts[-1] in WIN_WORDS:
        result = _NAMED.get(" ".join(parts[:-1]))
    elif result and written.split()[0] in WHITE_WORDS | BLACK_WORDS:
        return None  # "White resigned" and "White forfeit" name the loser
    return as_forfeit(result) if result and says_forfeit(written) else result
