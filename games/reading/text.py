"""Cleaning and comparing text as people type it."""

import re

from players.names import fold

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m"  # a terminal's colours
    "|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]"
)
_WORD = re.compile(r"[^\W\d_]+|\d+")
_LINE_END = re.compile(r"\r{0,2}\n|\r")


def clean_text(text: str) -> str:
    """Drop invisible characters and leave single spaces between words.

    Gentler than `names.tidy`: garbled names must still show it, and stored digests rest on this.
    """
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return " ".join(text.split())


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def phrase(text: str) -> str:
    """The folded words of a text, without punctuation."""
    return " ".join(words(text))


def vocabulary(entries: str) -> frozenset[str]:
    """The phrases of a comma-separated list."""
    return frozenset(phrase(entry) for entry in entries.split(","))


def lines(text: str) -> list[str]:
    """Split where an editor would; str.splitlines also breaks at form feeds and the like."""
    return _LINE_END.split(text)
