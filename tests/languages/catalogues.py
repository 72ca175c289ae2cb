"""The messages that the source has now, and a made-up language that has them all."""

import re
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from django.conf import settings
from django.test import override_settings

from tests import build

ROOT = Path(__file__).parents[2]
SHIPPED = ["nl", "de", "fr"]
PLACEHOLDER = r"%(?:\(\w+\))?[sd%]|\{[^{}]*\}|</?\w[^<>]*>|&\w+;"
# Django's own messages, such as the months, then have no Latin letters either.
PSEUDO = "ru"
CYRILLIC = {
    ord(c): 0x430 + ord(c.lower()) - 97 for c in map(chr, [*range(65, 91), *range(97, 123)])
}


@cache
def source_messages():
    build.program("xgettext")
    with TemporaryDirectory() as folder:
        file = Path(folder) / "empty.po"
        subprocess.run([sys.executable, ROOT / "scripts/translate", file], check=True)
        return polib.pofile(file)


def is_a_date_pattern(message):
    return bool(re.fullmatch(r"[jlFMY]([ ,:]+[jlFMYHi])+", message))


def garbled(message):
    if is_a_date_pattern(message):
        return message
    parts = re.split(f"({PLACEHOLDER})", message)
    return "".join(part if at % 2 else part.translate(CYRILLIC) for at, part in enumerate(parts))


@contextmanager
def pseudo_language(folder):
    made = polib.POFile()
    made.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for entry in source_messages():
        own = polib.POEntry(msgctxt=entry.msgctxt, msgid=entry.msgid, msgstr=garbled(entry.msgid))
        if entry.msgid_plural:
            own.msgid_plural = entry.msgid_plural
            own.msgstr_plural = {0: own.msgstr, 1: garbled(entry.msgid_plural)}
        made.append(own)
    (target := folder / PSEUDO / "LC_MESSAGES").mkdir(parents=True)
    made.save_as_mofile(target / "django.mo")
    languages = [*settings.LANGUAGES, (PSEUDO, "Псевдо")]
    with override_settings(LOCALE_PATHS=[folder], LANGUAGES=languages):
        yield
