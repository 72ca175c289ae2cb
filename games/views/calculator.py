from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.calculator import Pairing
from games.forms.calculator import SIDES, CalculatorForm
from pools.access import Request, ratings_page
from pools.models import Pool
from pools.systems import PRESETS

EXAMPLE = {"first": "1500", "second": "1700"}


@ratings_page
def calculator(request: Request, pool: Pool) -> HttpResponse:
    today = timezone.localdate()
    form = CalculatorForm(EXAMPLE | request.GET.dict(), pool, request.viewer, today)
    context: dict[str, Any] = {"pool": pool, "form": form}
    is_valid = form.is_valid()
    if form.discreet:
        return redirect(f"{request.path}?{urlencode(request.GET.dict() | form.discreet)}")
    if is_valid:
        sides, event = [form.cleaned_data[key] for key in SIDES], form.cleaned_data.get("event")
        pairing = Pairing.in_pool(pool, request.viewer, sides, today, event and event.pk)
        headings = _headings(pool, pairing)
        context |= {
            "pairing": pairing,
            "chart": pairing.curve(),
            "outcomes": [(heading, pairing.effects(score)) for score, heading in headings.items()],
            "elsewhere": [
                (other, [other.effects(score)[0] for score in headings])
                for other in _under_every_preset(pairing)
            ],
        }
    return render(request, "games/calculator.html", context)


def _headings(pool: Pool, pairing: Pairing) -> dict[float, str]:
    """By the first player's score."""
    wins = _("If %(name)s wins")
    return {
        1: wins % {"name": pairing.first.name},
        **({0.5: _("If they draw")} if pool.draws else {}),
        0: wins % {"name": pairing.second.name},
    }


def _under_every_preset(pairing: Pairing) -> Iterator[Pairing]:
    return filter(None, (pairing.under(preset()) for preset in PRESETS.values()))
