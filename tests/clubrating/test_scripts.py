"""Installing: a checkout's scripts, in a copy, and the packages that may be left out."""

import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.installation import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="an environment is laid out differently")


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "requirements.txt").write_text("")
    (tmp_path / "manage.py").write_text("import pip; print('serving')")
    return tmp_path


def serve(checkout, first=""):
    code = f"import runpy, sys; {first}\nrunpy.run_path('serve')"
    line = [sys.executable, "-c", code]
    return subprocess.run(line, cwd=checkout / "scripts", capture_output=True, text=True)


@pytest.mark.slow
def test_the_environment_is_kept_until_python_is_upgraded(checkout):
    assert "Installing" in serve(checkout).stdout
    assert serve(checkout).stdout == "serving\n"

    # The same path now leads to another version.
    [packages] = (checkout / ".venv" / "lib").iterdir()
    packages.rename(packages.with_name("python3.10"))
    assert serve(checkout).stdout.endswith("serving\n")

    # The old one has been removed.
    for link in (checkout / ".venv" / "bin").glob("python*"):
        link.unlink()
        link.symlink_to(checkout / "gone")
    assert serve(checkout).stdout.endswith("serving\n")


def test_a_python_without_ensurepip_is_told_which_package_it_lacks(checkout):
    failed = serve(checkout, "sys.modules['ensurepip'] = None")
    assert failed.returncode == 1
    assert "apt install python3." in failed.stderr


@pytest.mark.slow
def test_pip_gives_its_own_reason(checkout):
    (checkout / "requirements.txt").write_text("./missing.whl")
    failed = serve(checkout)
    assert failed.returncode == 1
    assert "missing.whl" in failed.stderr
    assert "connection" not in failed.stderr


def test_the_site_loads_without_the_packages_that_some_computers_lack():
    code = """
import sys
sys.modules.update(python_calamine=None, psycopg_binary=None, psycopg=None)
import django; django.setup()
import clubrating.urls
from games.reading.game_files import read_games
read_games(b"PK\\x03\\x04")
"""
    variables = os.environ | {"DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "tests.settings"}
    line = [sys.executable, "-c", code]
    failed = subprocess.run(line, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert "cannot open workbooks. Save the sheet as CSV." in failed.stderr.splitlines()[-1]
