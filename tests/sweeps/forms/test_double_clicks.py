"""Every form is sent twice at the same moment, each time on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games import ledger
from pools.models import Pool
from tests.sweeps.forms.browsing import same_browser
from tests.sweeps.forms.sender import Sender, counts, each_form, said
from tests.world import World


@each_form
def test_twice_at_once(transactional_db, settings, tmp_path, case):
    settings.DATA_DIR = tmp_path
    sender, start = Sender(case, World()), Barrier(2)
    once = sender.counts_after_one()

    def click(client):
        start.wait()
        try:
            return said(sender.send(client))
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        pages = list(threads.map(click, [same_browser(sender.client) for _ in range(2)]))

    assert all(case.says in page for page in pages), pages
    assert counts() == once
    assert not any(map(ledger.verify, Pool.objects.all()))
