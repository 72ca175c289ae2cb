from datetime import timedelta

import pytest

from publishing.static_copy.jobs import PublishingJob
from tests import build


@pytest.fixture(autouse=True)
def nothing_kept(settings, tmp_path_factory, monkeypatch):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
    monkeypatch.setattr(PublishingJob, "latest", None)


@pytest.fixture
def played(pool):
    build.game(pool, "Ann Oakeshott", "1-0", "Bob", build.DAY - timedelta(days=800))
    build.game(pool, "Ann Oakeshott", "0-1", "Cyd")
    build.game(pool, "Bob", "1/2", "Cyd")
    return pool
