"""Text that no chat service reads as a mention, a link, a command or formatting.

Each has its own markup, and some have no way to escape it, so look-alikes take its place.
"""

import re
from collections.abc import Iterable

LOOK_ALIKES = str.maketrans("@<>*_~`[]{}|\\#$", "＠‹›∗＿∼ˋ()()¦∖＃＄")
# These mean something only in some places, and are common in others.
IN_PLACE = {
    # An emoji's name or an address, a domain, and a numbered list, which would be renumbered.
    r":(?=\S)": "∶",
    r"\.(?=[^\W\d]{2})": "․",
    r"^(\d+)[.)](?= |$)": r"\1․",
    # A bot's command, an HTML entity, and a bullet or a rule.
    r"(?<!\w)/(?=\w)": "∕",
    r"&(?=\w+;)": "＆",
    r"^-": "–",
    r"^\+": "＋",
    r"^=": "＝",
}


def chat_text(paragraphs: Iterable[list[str]], address: str = "") -> str:
    """`address` comes last, and is the only link."""
    texts = ["\n".join(map(_inert, lines)) for lines in paragraphs]
    return "\n\n".join(filter(None, [*texts, address]))


def _inert(line: str) -> str:
    line = " ".join(line.split()).translate(LOOK_ALIKES)
    for pattern, look_alike in IN_PLACE.items():
        line = re.sub(pattern, look_alike, line)
    return line
