"""Every form is sent twice at the same moment, each time on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.test import override_settings

from games import ledger
from pools.models import Pool
from tests.sweeps.conftest import undone
from tests.sweeps.forms.browsing import same_browser
from tests.sweeps.forms.sender import Sender, counts, each_form, said
from tests.world import World


@pytest.fixture(scope="module")
def original(django_db_setup, django_db_blocker, tmp_path_factory):
    """A world and its rows, which are ten times quicker to put back than to make again."""
    folder = tmp_path_factory.mktemp("data")
    with django_db_blocker.unblock(), override_settings(DATA_DIR=folder), undone():
        return World(), {
            model: list(model._base_manager.all())
            for model in apps.get_models(include_auto_created=True)
            # An emptied database has these already.
            if model not in (ContentType, Permission)
        }


@pytest.fixture
def committed(original, transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    world, tables = deepcopy(original)
    with transaction.atomic():
        for model, rows in tables.items():
            model._base_manager.bulk_create(rows)
    return world


@each_form
def test_twice_at_once(committed, case):
    sender, start = Sender(case, committed), Barrier(2)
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
