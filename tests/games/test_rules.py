"""No change of rules loses or moves another."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from pools.models import Pool
from pools.rules import set_rules
from pools.systems import PRESETS
from tests import build
from tests.sweeps.forms.browsing import pressing

PLANNED = timezone.localdate() + timedelta(days=40)
LATER = build.DAY + timedelta(days=7)


@pytest.fixture
def pool(db):
    """K is 32, then 16, and is to be 10."""
    pool = build.pool(preset="fixed-k", settings={"k": 32})
    set_rules(pool, PRESETS["fixed-k"](k=16), LATER)
    set_rules(pool, PRESETS["fixed-k"](k=10), PLANNED)
    build.game(pool, "Ann", "1-0", "Bob")
    build.game(pool, "Cy", "1-0", "Di", LATER)
    return pool


def change(client, pool, query="", **typed):
    address, form = pressing(client.get(reverse("rules", args=[pool.slug]) + query), "rules")
    preview = client.post(address, form | typed)
    assert client.post(*pressing(preview, "rules", "confirm")).status_code == 302
    return build.text(preview)


def stored(pool, *keys):
    return [(rules.starts_on, *map(rules.settings.get, keys)) for rules in pool.rules.all()]


def test_another_system_and_back_again(pool, as_admin):
    change(as_admin, pool, "?preset=glicko2")
    assert build.ratings(pool)["Ann"] > 1600
    change(as_admin, pool, "?preset=fixed-k")

    assert build.ratings(pool) == {"Ann": 1516, "Bob": 1484, "Cy": 1508, "Di": 1492}
    assert stored(pool, "k") == [(None, 32), (LATER, 16), (PLANNED, 10)]


def test_a_change_for_the_whole_history_leaves_each_k_where_it_is(pool, as_admin):
    change(as_admin, pool, start=1000)
    assert stored(pool, "k", "start") == [(None, 32, 1000), (LATER, 16, 1000), (PLANNED, 10, 1000)]


def test_a_change_from_today_does_not_bring_a_planned_one_forward(pool, as_admin):
    today = timezone.localdate()
    change(as_admin, pool, start=1000, starts_on=today)
    assert stored(pool, "k", "start")[2:] == [(today, 16, 1000), (PLANNED, 10, 1000)]


def test_a_new_k_for_the_whole_history_spares_the_planned_one(pool, as_admin):
    change(as_admin, pool, k=20)
    assert stored(pool, "k") == [(None, 20), (PLANNED, 10)]


def test_a_planned_change_is_cancelled_by_putting_its_number_back(pool, as_admin):
    change(as_admin, pool, f"?on={PLANNED}", k=16)
    assert stored(pool, "k") == [(None, 32), (LATER, 16)]


def test_a_rule_dated_mid_month_says_when_it_starts(as_admin):
    pool = build.pool("monthly", "glicko2")
    preview = change(as_admin, pool, tau=0.3, starts_on="2025-02-15")
    assert "From 1 Mar 2025, the first rating period after 15 Feb 2025" in preview
    assert "1 Mar 2025" in build.text(as_admin.get(reverse("how_ratings_work", args=[pool.slug])))


def test_the_admin_keeps_what_ratings_rest_on(pool, as_admin):
    def delete(row):
        name = f"admin:pools_{row._meta.model_name}"
        as_admin.post(reverse(f"{name}_delete", args=[row.pk]), {"post": "yes"})
        ticked = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        as_admin.post(reverse(f"{name}_changelist"), ticked)
        return not type(row).objects.filter(pk=row.pk).exists()

    idle = build.member(pool, "Eve").memberships.get()
    rows = [pool.memberships.get(player__name="Ann"), idle, pool.rules.first(), pool.rules.last()]
    assert list(map(delete, rows)) == [False, True, False, True]
    assert delete(build.pool("empty"))
    assert Pool.objects.get() == pool


def test_a_pool_that_lost_its_starting_rules_can_still_change_them(pool, as_admin):
    pool.rules.first().delete()
    change(as_admin, pool, k=20)
    assert stored(pool, "k") == [(None, 20), (PLANNED, 10)]
