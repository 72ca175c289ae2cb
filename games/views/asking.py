from django.http import HttpResponse
from django.shortcuts import render

from games.repeats import Answers
from pools.access import Request
from pools.models import Pool
from pools.sending import TICKET, held_fields


def ask_about_repeats(
    request: Request, pool: Pool, answers: Answers, title: str, cancel: str
) -> HttpResponse:
    """For a button whose game may be in the pool already. The answer is sent as the button was."""
    held = [field for field in held_fields(request) if not field[0].startswith((TICKET, "repeat-"))]
    context = {"pool": pool, "answers": answers, "title": title, "cancel": cancel, "held": held}
    return render(request, "games/repeat.html", context)
