"""A team's match cards."""

from contextlib import suppress

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django_htmx.http import HttpResponseClientRedirect

from games.previews import preview_or_save
from games.repeats import Answers, Undecided
from games.results import Result
from games.scoring import WHITE_SCORE
from pools.access import Request
from pools.dates import short_date
from pools.refusals import refusal_on
from pools.roster import Roster
from pools.systems.words import say
from tournaments import matches
from tournaments.format import Format, chart_of
from tournaments.formats.team import Card
from tournaments.forms.matches import CardForm
from tournaments.models import Match, MatchBoard

from .pages import chart_page, organizers_chart_page, show
from .printouts import audience_of


@chart_page
def match(request: Request, chart: Format, match_id: int) -> HttpResponse:
    card = _find_card(chart, match_id)
    return show(request, chart, "match", card=card, title=str(card.match), section="pairings")


@chart_page
def print_match(request: Request, chart: Format, match_id: int) -> HttpResponse:
    """With a line for every board, to fill in by hand."""
    card = _find_card(chart, match_id)
    filled = {board.number: board for board in card.boards}
    numbers = range(1, max([0 if card.verdict else chart.setting("boards"), *filled]) + 1)
    boards = [filled.get(n) or MatchBoard(match=card.match, number=n) for n in numbers]
    context = {"card": card, "rows": Card(card.match, boards, card.points).rows()}
    context |= audience_of(request, chart.pool)
    return show(request, chart, "print_match", title=str(card.match), **context)


@organizers_chart_page
def edit_match(request: Request, chart: Format, match_id: int | None = None) -> HttpResponse:
    cards, pool = _cards(chart), chart.pool
    last = next((card for card in reversed(cards) if card.boards), None)
    if match_id:
        card = _find_card(chart, match_id)
    else:
        new = Match(tournament=chart.tournament, rated=chart.setting("rated") == "yes")
        seats = last.boards if last and "again" in request.GET else []
        line_up = [MatchBoard(match=new, number=seat.number, player=seat.player) for seat in seats]
        card = Card(new, line_up, chart.points)
    roster, answers = Roster(pool, request.viewer), Answers(request.POST)
    form = CardForm(request.POST or None, card.match, card.boards, chart.setting("boards"), roster)
    preview, previewed = None, card.has_results

    if form.is_valid():
        told, lines = form.match(), form.lines()
        has_results = any(line.result for line in lines.values())
        previewed |= has_results and told.rated and pool.games.after(told.day).exists()

        def save() -> list[str]:
            matches.save_card(told, lines, answers, form.shows_names)
            return _differences(card, _find_card(chart_of(chart.tournament), told.pk))

        with refusal_on(form), suppress(Undecided):
            if previewed:
                preview = preview_or_save(request, pool, save)
            else:
                save()
            if preview is None:
                return redirect(told)
    return show(
        request,
        chart,
        "edit_match",
        form=form,
        card=card,
        answers=answers,
        preview=preview,
        previewed=previewed,
        title=_("Match card") if match_id else _("New match"),
        offers_line_up=last and not (match_id or card.boards or form.is_bound),
        clubs=sorted({each.match.opponent for each in cards}),
        guests=pool.guests().values_list("name", flat=True).distinct(),
    )


@organizers_chart_page
def tap_match_result(request: Request, chart: Format, match_id: int, number: int) -> HttpResponse:
    """With htmx the answer is the board's own line, so the page keeps its place."""
    card, result, refusal = _find_card(chart, match_id), request.POST.get("result", ""), ""
    board = next((board for board in card.boards if board.number == number), None)
    address = card.match.get_absolute_url()
    if request.method != "POST":
        return redirect(address)
    try:
        if board is None:
            raise ValidationError(_("That board is no longer paired. Nothing was saved."))
        if result not in WHITE_SCORE or (result == Result.DRAW and not chart.pool.draws):
            raise ValidationError(_("Choose a result."))
        matches.enter_result(board, result, request.POST.get("version", ""))
    except ValidationError as error:
        refusal = " ".join(error.messages)
    except Undecided:
        refusal = _("That game may be in the pool already. Edit the card to enter its result.")
    if request.htmx and board:
        card = _find_card(chart_of(chart.tournament), match_id)
        [row] = (row for row in card.rows() if row["board"] == board)
        row["takes_a_tap"] |= not refusal
        return show(request, chart, "line_saved", card=card, row=row, refusal=refusal)
    if refusal:
        messages.error(request, refusal)
    elif board:
        address += f"#seat-{board.pk}"
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


@organizers_chart_page
def delete_match(request: Request, chart: Format, match_id: int) -> HttpResponse:
    card = _find_card(chart, match_id)

    def delete() -> None:
        matches.delete_match(card.match)
        chart.log(say("the match of {day} deleted", day=card.match.day))

    if (preview := preview_or_save(request, chart.pool, delete)) is None:
        messages.success(request, _("Match deleted."))
        return redirect(chart.tournament)
    return show(request, chart, "delete_match", card=card, preview=preview, title=_("Delete"))


def _cards(chart: Format) -> list[Card]:
    """Only a format that is played in matches has them."""
    if (cards := getattr(chart, "cards", None)) is None:
        raise Http404
    return cards


def _find_card(chart: Format, match_id: int) -> Card:
    if card := next((card for card in _cards(chart) if card.match.pk == match_id), None):
        return card
    raise Http404


def _differences(old: Card, new: Card) -> list[str]:
    before, after = _told(old) if old.match.pk else {}, _told(new)
    said = []
    for key in sorted(before.keys() | after.keys()) if before else ():
        if before.get(key) != after.get(key):
            said += [_("Now: %s") % before[key]] if key in before else []
            said += [_("After: %s") % after[key]] if key in after else []
    return said


def _told(card: Card) -> dict[int, str]:
    """The match as a whole, and then each board."""
    match, pool = card.match, card.match.tournament.pool
    rated = _("rated") if match.rated else pgettext("a game", "unrated")
    facts = {0: [str(match), short_date(match.day), rated, f"{card.verdict_in_words} {card.score}"]}
    for row in card.rows():
        board = row["board"]
        ours, theirs = (each.name if each else _("nobody") for each in (board.player, board.guest))
        facts[board.number] = [
            _("Board %d") % board.number,
            f"{ours} {row['notation'] or '–'} {theirs} {board.guest_rating or ''}".strip(),
            pool.sides[0] if board.has_white else pool.sides[1],
        ]
    return {key: " · ".join(each) for key, each in facts.items()}
