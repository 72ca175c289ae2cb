"""Members and organizers who act through the site's own forms."""

from datetime import timedelta
from uuid import uuid4

from django.urls import reverse
from django.utils import timezone

from tests import build


def days_ago(days):
    return timezone.localdate() - timedelta(days=days)


class Member:
    def __init__(self, pool, name):
        self.pool = pool
        self.player = build.member(pool, name, rating=1500)
        self.user = build.account(name.split()[0].lower(), plays=self.player)
        self.client = build.signed_in(self.user)

    def report(self, opponent, outcome="won", side="white", board_id=None, **fields):
        form = {"outcome": outcome, "side": side, "date": days_ago(0), "ticket": uuid4()}
        form["opponent"] = getattr(opponent, "player", opponent).pk
        address = reverse("report_result", args=[self.pool.slug])
        if board_id:
            address = reverse("report_board", args=[self.pool.slug, board_id])
        return self.client.post(address, form | fields, follow=True)

    @property
    def latest(self):
        return self.player.reports_sent.last()

    def do(self, verb, report, **form):
        address = reverse(f"{verb}_report", args=[self.pool.slug, report.pk])
        return self.client.post(address, form, follow=True)

    def page(self):
        return build.text(self.client.get("/me/"))


def settle(client, report, decision, seen=None):
    address = reverse("settle_report", args=[report.pool.slug, report.pk])
    return client.post(address, {"decision": decision, "seen": seen or report.state}, follow=True)


def queue(client):
    return build.text(client.get("/pools/ladder/reports/"))


def results(pool):
    return [(game.white.name, game.result, game.black.name) for game in pool.games.not_void()]
