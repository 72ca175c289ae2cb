from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubrating.demo import remove_demo
from clubrating.forms import ClubSettingsForm
from clubrating.storage import check_writable
from games.overview import latest_results, leaders
from pools.access import Request, admin_page, from_one_moment
from pools.models import Club, Pool

LEADERS = 5
LATEST_RESULTS = 12


@from_one_moment
def home(request: Request) -> HttpResponse:
    pools = list(Pool.objects.visible_to(request.viewer).prefetch_related("rules"))
    # The demo's come as they were made, so that it leads with the default rules.
    pools.sort(key=lambda pool: pool.pk if pool.is_demo else 0)
    current = [pool for pool in pools if not pool.archived]
    context = {
        "cards": {pool: leaders(pool, request.viewer, LEADERS) for pool in current},
        "archived": [pool for pool in pools if pool.archived],
        "results": latest_results(current, LATEST_RESULTS),
        "has_demo": any(pool.is_demo for pool in pools),
        "needs_set_up": not User.objects.filter(is_superuser=True).exists(),
        "has_set_up_secret": bool(settings.SETUP_SECRET),
    }
    return render(request, "clubrating/home.html", context)


def about(request: Request) -> HttpResponse:
    return render(request, "clubrating/about.html")


def favicon(request: Request) -> HttpResponse:
    """For the Django admin and for downloads, which name no icon."""
    return redirect(static("mark.png"))


@never_cache
def health(request: Request) -> HttpResponse:
    check_writable()
    return HttpResponse("ok\n", content_type="text/plain")


@admin_page
def club_settings(request: Request) -> HttpResponse:
    form = ClubSettingsForm(request.POST or None, request.FILES or None, instance=Club.current())
    if form.is_valid():
        form.save()
        messages.success(request, _("Settings saved."))
        return redirect("home")
    pools = Pool.objects.filter(archived=False)
    context = {"form": form, "title": _("Club settings"), "pools": pools}
    return render(request, "clubrating/club_settings.html", context)


@admin_page
def remove_demo_club(request: Request) -> HttpResponse:
    if request.method == "POST":
        remove_demo()
        messages.success(request, _("The demo club is gone."))
        return redirect("home")
    pools = ", ".join(Pool.objects.filter(is_demo=True).values_list("name", flat=True))
    context = {
        "title": _("Remove the demo club"),
        "intro": _(
            "This deletes the demo's pools (%s) with everything in them, even games that you "
            "have entered there yourself. Your own pools stay as they are."
        )
        % pools,
        "submit": _("Remove the demo club"),
        "danger": True,
    }
    return render(request, "form.html", context)
