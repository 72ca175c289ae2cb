"""Each language has every message and every page of Help, with nothing that would break a page."""

import gettext
import re

import polib
import pytest

from clubrating.help import TASKS
from tests.languages.catalogues import PLACEHOLDER, ROOT, SHIPPED, source_messages

# A translation goes into attributes as it is, so it may add none of these.
MARKUP = r'["<>&{}%]'
each_language = pytest.mark.parametrize("language", SHIPPED)


def catalogue(language):
    return polib.pofile(ROOT / "locale" / language / "LC_MESSAGES/django.po")


def forms_of(entry):
    """(English, translation) of the message, or of its singular and its plural."""
    if entry.msgid_plural:
        return list(
            zip((entry.msgid, entry.msgid_plural), entry.msgstr_plural.values(), strict=True)
        )
    return [(entry.msgid, entry.msgstr)]


def blanks(text, is_a_format):
    """Those that have no name must keep their order."""
    found = re.findall(PLACEHOLDER, text)
    unnamed = [blank for blank in found if blank in ("%s", "%d")]
    stray = set(re.findall(MARKUP, re.sub(PLACEHOLDER, "", text)))
    return sorted(set(found) - {"%%"}), unnamed, stray - (set() if is_a_format else {"%"})


def mismatched(entry):
    is_a_format = "python-format" in entry.flags
    for english, own in forms_of(entry):
        # French says "0 partie" in the singular, so a singular may have the plural's count.
        allowed = [blanks(each, is_a_format) for each in (english, entry.msgid_plural or english)]
        *theirs, stray = blanks(own, is_a_format)
        if not any(theirs == ours and stray <= strays for *ours, strays in allowed):
            return True
    return False


@each_language
def test_no_message_lacks_a_translation(language):
    done = {(e.msgctxt, e.msgid, e.msgid_plural) for e in catalogue(language).translated_entries()}
    wanted = [(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in source_messages()]
    assert [key[1] for key in wanted if key not in done] == [], "run scripts/translate"


@each_language
def test_every_placeholder_and_tag_is_kept(language):
    assert [e.msgid for e in catalogue(language).translated_entries() if mismatched(e)] == []


@pytest.mark.parametrize(
    ("english", "wrong"),
    [
        ("%(count)d games", "%(aantal)d partijen"),
        ("{first} beat {second}", "{first} won"),
        ("%s on board %d", "bord %d: %s"),
        ("<b>%s</b>", "<b>%s"),
        ("%s of the points", "%s % van de punten"),
        ("Find a name", 'Zoek "een" naam'),
    ],
)
def test_a_mismatch_is_noticed(english, wrong):
    flags = ["python-format"] * ("%" in english)
    assert mismatched(polib.POEntry(msgid=english, msgstr=wrong, flags=flags))
    assert not mismatched(polib.POEntry(msgid=english, msgstr=english, flags=flags))


@each_language
def test_the_compiled_catalogue_is_the_written_one(language):
    compiled = gettext.translation("django", ROOT / "locale", [language])
    for entry in catalogue(language).translated_entries():
        key = f"{entry.msgctxt}\x04{entry.msgid}" if entry.msgctxt else entry.msgid
        got = [compiled.gettext(key)]
        if entry.msgid_plural:
            got = [compiled.ngettext(key, entry.msgid_plural, count) for count in (1, 2)]
        assert got == [own for _english, own in forms_of(entry)], "run scripts/translate"


@each_language
@pytest.mark.parametrize("page", TASKS)
def test_help_has_the_english_pages_headings_steps_and_links(language, page):
    def outline(file):
        text = file.read_text("utf-8")
        links = [link.rpartition("/")[2] for link in re.findall(r"\]\((\S+?)\)", text)]
        return re.findall(r"^(#+|\d+\.|-|\|)", text, re.MULTILINE), sorted(links)

    own = ROOT / "locale" / language / "help" / f"{page}.md"
    assert outline(own) == outline(ROOT / "docs/help" / f"{page}.md")
