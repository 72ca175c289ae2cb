"""Requests that really arrive together, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from games import ledger
from tests import build
from tests.tournaments import events
from tournaments.format import chart_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def post_together(organizer):
    def post_together(*requests):
        clients, start = [build.signed_in(organizer) for _ in requests], Barrier(len(requests))

        def post(client, request):
            start.wait()
            try:
                return build.text(client.post(*request, follow=True))
            finally:
                connection.close()

        with ThreadPoolExecutor(len(requests)) as threads:
            return list(threads.map(post, clients, requests))

    return post_together


def test_of_two_results_for_one_board_one_is_saved_and_the_other_is_told(pool, post_together):
    tournament = events.begin(pool, 4)

    pages = post_together(
        *(
            (
                events.address("tap_result", tournament, b.pk),
                {"result": result, "version": b.version},
            )
            for b in chart_of(tournament).boards
            for result in ("1-0", "0-1")
        )
    )

    assert sum("Someone else has entered" in page for page in pages) == 2
    assert [game.version for game in pool.games.all()] == [1, 1]
    assert ledger.verify(pool) == 0


def test_a_night_is_begun_and_paired_once(pool, post_together):
    form = {"ticked": [player.pk for player in events.members(pool, 3)], "stranger": "Zoe Quist"}

    post_together(*[(reverse("club_night", args=[pool.slug]), form)] * 2)
    night = pool.tournaments.get()
    post_together(*[(events.address("pair", night), {"number": 1})] * 2)

    chart = chart_of(night)
    assert (len(chart.entries), len(chart.rounds), len(chart.boards)) == (4, 1, 2)
