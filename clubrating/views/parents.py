"""A parent keeps their children's slips on an account, which a slip lets them make."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from clubrating.forms import AccountForm
from members.parent_links import held_by
from members.views.children import tokens_of
from pools.access import Request
from pools.sending import sign_in

# So that a slip which goes astray cannot fill the site with accounts.
MOST_ACCOUNTS_FOR_A_SLIP = 4


@never_cache
@sensitive_post_parameters()
def keep_children(request: Request) -> HttpResponse:
    links, account = held_by(tokens_of(request)), request.viewer.user
    if not links:
        return render(request, "members/slip_ended.html", status=410)
    form = None if account else AccountForm(request.POST or None)
    if request.method != "POST" or (form and not form.is_valid()):
        context = {"form": form, "title": _("Follow from any device")}
        return render(request, "members/keep_children.html", context)
    new = links.exclude(accounts=account) if account else links
    if any(link.accounts.count() >= MOST_ACCOUNTS_FOR_A_SLIP for link in new):
        refusal = _("A slip can be kept on %d accounts. Ask an organizer for a new one.")
        raise ValidationError(refusal % MOST_ACCOUNTS_FOR_A_SLIP)
    if form:
        sign_in(request, account := form.save())
    assert account is not None
    account.parent_links.add(*links)
    messages.success(request, _("Kept. Sign in on any device to follow them."))
    return redirect("children")
