from datetime import date

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Max, Min
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from pools.access import Request, admin_page, organizer_page
from pools.models import Pool

from . import outbox, service
from .forms import ChatAddressForm, PostingForm
from .models import Chat, ChatMessage, Posts, posts_of

ACTIONS = {
    "test": (outbox.post_test, gettext_lazy("A test is on its way.")),
    "pause": (outbox.pause, gettext_lazy("Paused.")),
    "resume": (outbox.resume, gettext_lazy("Posting again.")),
    "discard": (outbox.discard_waiting, gettext_lazy("What was waiting will not be posted.")),
    "disconnect": (outbox.disconnect, gettext_lazy("The chat's address is forgotten.")),
}


@admin_page
def chat(request: Request) -> HttpResponse:
    action = request.POST.get("action", "")
    address = ChatAddressForm(request.POST if action == "connect" else None)
    posting = PostingForm(request.POST if action == "choose" else None)
    if address.is_valid():
        outbox.connect(address.cleaned_data["chat_password"])
        messages.success(request, _("The address is saved. Send a test to see that it works."))
    elif posting.is_valid():
        posting.save()
        messages.success(request, _("Settings saved."))
    elif action in ACTIONS:
        act, outcome = ACTIONS[action]
        act()
        messages.success(request, outcome)
    else:
        context = {"address": address, "posting": posting, **_state()}
        return render(request, "publishing/chat/chat.html", context)
    return redirect("chat")


@require_POST
@organizer_page
def post_recap(request: Request, pool: Pool, day: date) -> HttpResponse:
    if not service.stored_address() or posts_of(pool) == Posts.NOTHING:
        raise ValidationError(_("This pool does not post to a chat. An admin can set that up."))
    if not pool.games.not_void().filter(played_on=day).exists():
        raise ValidationError(_("That day has no games."))
    outbox.post_recap(pool, day)
    messages.success(request, _("The recap is in the queue for the chat."))
    return redirect("recap", pool.slug, day)


def _state() -> dict[str, object]:
    try:
        name = (address := service.stored_address()) and service.name_of(address)
    except ValidationError:
        name = _("an address that no longer works")
    waiting = ChatMessage.objects.waiting().values("kind", "pool", "pool__name", "day")
    return {
        "service": name,
        "chat": Chat.current(),
        "waiting": waiting.annotate(count=Count("pk"), due=Min("due_at")).order_by("due"),
        "last_sent": ChatMessage.objects.aggregate(at=Max("sent_at"))["at"],
    }
