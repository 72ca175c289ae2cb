import pytest

from players import names
from players.models import Player
from players.viewer import Viewer
from tests import build

IN_ORDER = [
    *("Adler, Uta", "Ærø, Ib", "d'Arcy, Luc", "von Bardeleben, Curt", "van der Berg, Els"),
    *("Cœur, Eve", "Cohen, Avi", "De Smet, An", "Đurić, Ana", "'t Hart, Jo", "Jan de Wit"),
    *("Łasker, Ed", "Muffler, Al", "Müller, Jo", "Munk, Bo", "Øst, Per", "de Vries, Jan", "Zorn"),
]


def test_names_sort_as_in_a_dictionary(db):
    for name in reversed(IN_ORDER):
        build.player(name)
    assert [player.name for player in Player.objects.all()] == IN_ORDER


@pytest.mark.parametrize(
    ("text", "name"),
    [("d'arcy", "d'Arcy, Luc"), ("jan de vries", "de Vries, Jan"), ("soren", "Søren")],
)
def test_they_are_still_found(db, text, name):
    player = build.player(name)
    assert list(Viewer().search(text)) == list(Viewer().search(name)) == [player]


def test_the_keys_behind_stored_digests_keep_their_letters():
    assert names.name_key("Łęk, Søren") == "sørenłęk"
    assert names.loose_keys("Łęk, Søren") == {"sørenłek"}
