"""National federations' ids, in a list of players or beside their games."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.reading.cells import parse_club_id
from players.names import LONGEST_ID, name_key

# Headings that can mean nothing else.
HEADINGS = (
    "federation id, national id, bondsnummer, bondsnr, bonds-id, "
    "knsb-nummer, knsb nr, knsb id, relatienummer, relatienr, dsb-id, dsb-nr, dsb-nummer, "
    "verbands-id, verbandsnummer, pkz, mitgliedsnummer, mitgliedsnr, mgl-nr, zps-nr, "
    "zps-nummer, n° ffe, no ffe, nr ffe, numéro ffe, code ffe, id ffe, licence ffe, "
    "n° de licence, n° licence, numéro de licence, identifiant fédéral, n° fédéral, "
    "numéro fédéral, ecf code, ecf id, ecf no, ecf ref, ecf rating code, ecf grading code, "
    "grading code, rating code, uscf id, uscf no, uscf number, us chess id"
)
# What a spreadsheet leaves of a long number, or of a failed look-up: 1.23E+11, #N/A.
_MANGLED = re.compile(r"[\d.,]+E\+\d+|#\D.*", re.IGNORECASE)
_IN_THOUSANDS = re.compile(r"\d{1,3}([ ,.]\d{3})+")


def parse_federation_id(cell: str) -> str | None:
    """None if it cannot be one."""
    text = (parse_club_id(cell) or "").lstrip("'")
    text = re.sub(r"\D", "", text) if _IN_THOUSANDS.fullmatch(text) else text
    return None if len(text) > LONGEST_ID or _MANGLED.fullmatch(text) else text


def shared_ids(held: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """Those beside several names, each with its warning: a German ZPS number without its second
    half is the whole club's."""
    holders = defaultdict(set)
    for name, federation_id in held:
        if federation_id:
            holders[federation_id].add(name_key(name))
    warning = _("The federation id “%(value)s” stands beside several names, and is left out.")
    return {each: warning % {"value": each} for each in sorted(holders) if len(holders[each]) > 1}
