"""Whole installations, each with a data folder and a database of its own, run by their commands."""

import os
import subprocess
import sys
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

ROOT = Path(__file__).parents[3]
POSTGRESQL = os.environ.get("DATABASE_URL", "")


class Site:
    def __init__(self, folder, database_url):
        self.folder = folder
        self.env = {
            **os.environ,
            "CLUBRATING_DATA_DIR": str(folder),
            "DATABASE_URL": database_url,
            "DJANGO_SETTINGS_MODULE": "clubrating.settings",
        }

    def start(self, *args):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "manage.py", *map(str, args)]
        return subprocess.Popen(command, cwd=ROOT, env=self.env, text=True, **pipes)

    def run(self, *args):
        process = self.start(*args)
        output, errors = process.communicate()
        assert process.returncode == 0, errors
        return output

    def python(self, code):
        return self.run("shell", "--no-imports", "--command", code)

    def backups(self):
        return sorted((self.folder / "backups").glob("*.backup"))


@pytest.fixture
def new_site(tmp_path):
    """new_site() is on the kind of database that the tests run on, unless told otherwise."""
    databases = []

    def administer(sql):
        server = urlsplit(POSTGRESQL)._replace(path="/postgres").geturl()
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(sql)

    def new_site(postgresql=bool(POSTGRESQL)):
        name = f"test_backup_{uuid.uuid4().hex}"
        if not postgresql:
            return Site(tmp_path / name, "")
        if not POSTGRESQL:
            pytest.skip("needs PostgreSQL: set DATABASE_URL")
        administer(f"CREATE DATABASE {name}")
        databases.append(name)
        return Site(tmp_path / name, urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl())

    yield new_site
    for name in databases:
        administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
