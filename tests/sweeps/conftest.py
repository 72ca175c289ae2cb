from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import override_settings

from tests.world import World


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def world(request, django_db_setup, django_db_blocker, tmp_path_factory):
    """Made once for a module, as it takes a second. Its parameter is World's arguments."""
    folder = tmp_path_factory.mktemp("data")
    with django_db_blocker.unblock(), override_settings(DATA_DIR=folder), undone():
        yield World(**getattr(request, "param", {}))


@pytest.fixture
def club(db, world):
    """The module's world, with objects that this test can change."""
    return deepcopy(world)
