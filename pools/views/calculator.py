from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from pools.access import Request, pool_page
from pools.calculator import Pairing
from pools.calculator_form import CalculatorForm
from pools.models import Pool
from pools.systems import PRESETS

EXAMPLE = {"first": "1500", "second": "1700"}


@pool_page
def calculator(request: Request, pool: Pool) -> HttpResponse:
    today = timezone.localdate()
    form = CalculatorForm(EXAMPLE | request.GET.dict(), pool, request.viewer, today)
    context: dict[str, Any] = {"pool": pool, "form": form}
    if form.is_valid():
        pairing = Pairing(
            pool.system, form.cleaned_data["first"], form.cleaned_data["second"], today
        )
        headings = _headings(pool, pairing)
        context |= {
            "pairing": pairing,
            "chart": pairing.curve(),
            "outcomes": [(heading, pairing.effects(score)) for score, heading in headings.items()],
            "elsewhere": [
                (other, [other.effects(score)[0] for score in headings])
                for other in _under_every_preset(pairing)
            ],
            "ages_left_out": "birth_year" in pool.system.reads
            and (pairing.first.veiled or pairing.second.veiled),
        }
    return render(request, "pools/calculator.html", context)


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
