"""The `clubrating` command, which is also manage.py."""

import gc
import os
import sys
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

VERSION = "0.1.0"


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubrating.settings")
    # A replay makes a million tuples and no cycles. At the default of 700, looking for cycles
    # takes a tenth of its time.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, TextIOWrapper):
        # Windows would write a file or a pipe in a code page that lacks most of the world's names.
        sys.stdout.reconfigure(encoding="utf-8")
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would give its own.
        print(VERSION)
        return
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
