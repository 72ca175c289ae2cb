"""What the headings over a table of games mean, in the languages that clubs write them in."""

import re
from collections import defaultdict

from games.reading import federation_ids
from games.reading.outcomes import BLACK_WORDS, WHITE_WORDS, WIN_WORDS, mentions_draw
from games.reading.roles import Role
from games.reading.text import vocabulary, words


def heading_key(heading: str) -> str:
    """One spelling for White Elo, white_elo and WhiteElo (before)."""
    return "".join(words(re.sub(r"(?<=\w) ?[(\[][^()\[\]]{2,}[)\]]", "", heading[:100])))


def lookup(headings: dict[Role, str]) -> dict[str, Role]:
    return {
        heading_key(word): role for role, entries in headings.items() for word in entries.split(",")
    }


def _either(entries: frozenset[str]) -> str:
    return "|".join(sorted(map(heading_key, entries), key=lambda word: (-len(word), word)))


PLAYER_WORDS = (
    "player, name, spieler, joueur, nom, jugador, nombre, giocatore, nome, jogador, speler, naam, "
    "spelare, namn, spiller, navn, pelaaja, nimi, gracz, zawodnik, hráč, jméno, játékos, név, "
    "игрок, имя, фио, team, mannschaft, équipe, equipo, user, username"
)
RATING_WORDS = "rating, elo, rtg, rtng, grade, dwz, wertung, classement, punteggio, рейтинг"

_WHOLE = lookup(
    {
        Role.DATE: "date, game date, match date, date played, played on, timestamp, datetime, "
        "when, datum, fecha, data, dato, päivä, pvm, tarih, дата, 日付, 日期",
        Role.YEAR: "year, jahr, année, año, anno, ano, jaar, år, rok, год",
        Role.MONTH: "month, monat, mois, mes, mese, maand, månad, måned, месяц",
        Role.DAY: "day, tag, jour, día, giorno, dag, день",
        Role.TIME: "time, start time, uhrzeit, zeit, heure, hora, ora, tijd, tid, время",
        Role.RESULT: "result, results, res, outcome, game result, match result, final score, "
        "ergebnis, erg, resultat, resultado, risultato, uitslag, resultaat, wynik, výsledek, "
        "eredmény, tulos, sonuç, результат, 結果, 结果",
        Role.DRAWN: "draw, drawn, is draw, tie, tied, remis, remise, unentschieden",
        Role.FORFEITED: "forfeit, forfeited, is forfeit, by forfeit, walkover, no show, kampflos, "
        "forfait",
        Role.COLOUR: "colour, color, side, farbe, couleur, colore, kleur, cor",
        Role.REMARK: "termination, note, notes, comment, comments, remark, remarks, status, "
        "bemerkung, remarque, notas, opmerking",
        Role.RATED: "rated, is rated, gewertet",
        Role.EVENT: "event, event name, tournament, tournament name, tourney name, competition, "
        "turnier, tournoi, torneo, torneio, toernooi, turnering, turniej, turnaj, турнир",
        Role.ROUND: "round, round no, round number, rd, rnd, runde, ronde, ronda, turno, rodada, "
        "runda, rond, kolo, kierros, тур",
        Role.ADJUSTMENT: "adjustment",
        Role.REASON: "reason",
    }
)
_SIDES = {
    Role.WHITE: WHITE_WORDS
    | vocabulary(
        "1, a, one, first, home, challenger, heim, domicile, local, casa, thuis, hjemme, hemma, "
        "blanco, blanques, valkea, bílý, világos, beyaz, 白"
    ),
    Role.BLACK: BLACK_WORDS
    | vocabulary(
        "2, two, second, away, visitor, guest, opponent, opp, defender, challenged, gast, gegner, "
        "extérieur, adversaire, visitante, rival, oponente, avversario, uit, tegenstander, borte, "
        "borta, negro, negres, musta, černý, sötét, siyah, соперник, 黒, 黑"
    ),
    Role.WINNER: vocabulary(
        "winner, winning, won, win, won by, who won, victor, sieger, gewinner, gagnant, vainqueur, "
        "ganador, vincitore, vencedor, winnaar, vinnare, vinner, vinder, voittaja, zwycięzca, "
        "vítěz, победитель"
    ),
    Role.LOSER: vocabulary(
        "loser, looser, losing, lost, lose, loss, l, def, defeated, verlierer, perdant, perdedor, "
        "perdente, verliezer, förlorare, taper, taber, häviäjä, przegrany, проигравший"
    ),
}
_DETAILS = {
    "score": vocabulary(
        "score, points, pts, goals, games, sets, frames, legs, result, punkte, pkt, tore, sätze, "
        "ergebnis, buts, puntos, goles, punti, pontos, punten, poäng, poeng, очки, счёт"
    ),
    "rating": vocabulary(RATING_WORDS),
    "fide_id": vocabulary("fide id, id fide, fide no, fide number, fide code"),
    "federation_id": vocabulary(federation_ids.HEADINGS),
    "id": vocabulary("id, club id"),
}
_SIDE_OF = {heading_key(word): side for side, entries in _SIDES.items() for word in entries}
_DETAIL_OF = {heading_key(word): detail for detail, entries in _DETAILS.items() for word in entries}
_PLAYER = (
    f"(?:{_either(vocabulary(PLAYER_WORDS + ', p, pieces, full, s, who, played, your'))}){{0,3}}"
)
_SIDE = f"(?P<side>{_either(frozenset(_SIDE_OF))})?"
_DETAIL = f"(?P<detail>{_either(frozenset(_DETAIL_OF))})"
_FORMS = [
    re.compile(form)
    for form in (
        f"{_PLAYER}{_SIDE}{_PLAYER}{_DETAIL}?",
        f"{_PLAYER}{_DETAIL}{_PLAYER}{_SIDE}",
    )
]
_UTC = re.compile("^(?:utc|gmt)|(?:utc|gmt)$")
_LOOKALIKES = _SIDES[Role.LOSER] | vocabulary(
    "board, bo, table, court, brett, tisch, week, season, division, group, no, nr, number, id, "
    "control, duration, moves, change, by, starter, server"
)
# "Win, draw or loss" and "Winner or draw" head more than the draws.
_VERDICT_WORDS = _SIDES[Role.WINNER] | _SIDES[Role.LOSER] | _DETAILS["score"] | {"outcome"}
_COLOURS = {word for word in WHITE_WORDS if len(word) > 1}


def holds_no_result(heading: str) -> bool:
    """Columns whose numbers or names could pass for a result."""
    return bool(_LOOKALIKES & set(words(heading)))


def says_utc(heading: str) -> bool:
    return bool(_UTC.search("".join(words(heading))))


def names_colours(header: tuple[str, ...]) -> bool:
    return any(word in _COLOURS for heading in header for word in words(heading))


def heading_roles(header: tuple[str, ...]) -> dict[Role, list[int]]:
    """The columns that could have each role, from left to right."""
    roles: dict[Role, list[int]] = defaultdict(list)
    found: dict[tuple[Role | None, str], list[int]] = defaultdict(list)
    about_draws = []
    for index, heading in enumerate(map(heading_key, header)):
        if whole := _WHOLE.get(_UTC.sub("", heading)):
            roles[whole].append(index)
        elif len(heading) > 1 or heading in _SIDE_OF:
            matches = (form.fullmatch(heading) for form in _FORMS)
            if match := next(filter(None, matches), None):
                side, detail = _SIDE_OF.get(match["side"]), _DETAIL_OF.get(match["detail"], "")
                found[side, detail].append(index)
            elif mentions_draw(header[index]) and not _VERDICT_WORDS & set(words(header[index])):
                about_draws.append(index)
    roles[Role.DRAWN] = roles[Role.DRAWN] or about_draws

    # "White, Black, Winner" has players and a verdict; "Winner, Loser" are the players.
    by_outcome = (Role.LOSER, "") in found and (Role.BLACK, "") not in found
    first, second = (Role.WINNER, Role.LOSER) if by_outcome else (Role.WHITE, Role.BLACK)
    if by_outcome:  # W beside L is no colour
        for detail in ("", *_DETAILS):
            found[Role.WINNER, detail] += found[Role.WHITE, detail]
    else:
        roles[Role.WINNER] = found[Role.WINNER, ""]
    if len(found[None, "score"]) == 1 and not found[second, "score"]:
        roles[Role.RESULT] += found.pop((None, "score"))
    if (
        len(roles[Role.RESULT]) == 2
        and len({heading_key(header[i]) for i in roles[Role.RESULT]}) == 1
    ):
        found[None, "score"] = roles.pop(Role.RESULT)

    for detail in ("", *_DETAILS):
        # Headings that come twice, as in "Name, Rating, Name, Rating", go to each side in turn.
        unsided = found[None, detail]
        if detail and len(unsided) < 2 and not found[second, detail]:
            unsided = []
        if detail and roles[second] and roles[second] < roles[first]:
            unsided = unsided[1::-1]
        for side, colour in ((first, Role.WHITE), (second, Role.BLACK)):
            role = Role(f"{colour}_{detail}") if detail else side
            roles[role] = found[side, detail] or ([unsided.pop(0)] if unsided else [])
    if not by_outcome:
        _settle_results(roles, header)
    if not roles[first] and not roles[second]:  # some sites know players only by an id
        roles[first], roles[second] = roles.pop(Role.WHITE_ID), roles.pop(Role.BLACK_ID)
    return {role: indexes for role, indexes in roles.items() if indexes}


def _settle_results(roles: dict[Role, list[int]], header: tuple[str, ...]) -> None:
    """The first player's score alone, or their "Won", is the result."""
    if roles[Role.RESULT]:
        return
    if not roles[Role.BLACK_SCORE]:
        roles[Role.RESULT] = roles.pop(Role.WHITE_SCORE)
    if not roles[Role.RESULT] and any(
        heading_key(header[i]) in WIN_WORDS for i in roles[Role.WINNER]
    ):
        roles[Role.RESULT] = roles.pop(Role.WINNER)
