from collections import Counter
from dataclasses import replace

from tournaments.arbiter.crosstable import Colour
from tournaments.arbiter.friendly import Attendee, pair_attendees
from tournaments.arbiter.matching import surplus_of_whites

WHITE, BLACK = Colour.WHITE, Colour.BLACK


def meetings(*attendees):
    return [set(pair) for pair in pair_attendees(attendees)]


def test_the_whole_room_is_matched_not_the_closest_pair_first():
    ratings = {1: 1800, 2: 1610, 3: 1600, 4: 1400}
    assert meetings(*(Attendee(*player) for player in ratings.items())) == [{1, 2}, {3, 4}]


def test_a_recent_opponent_is_avoided_unless_the_gap_would_be_wide():
    def room(gap):
        return meetings(
            Attendee(1, 1510 + gap, opponents=[2]),
            Attendee(2, 1500 + gap, opponents=[1]),
            Attendee(3, 1510),
            Attendee(4, 1500),
        )

    assert room(gap=100) == [{1, 3}, {2, 4}]
    assert room(gap=600) == [{1, 2}, {3, 4}]


def test_players_due_the_same_colour_are_split_up():
    pairs = pair_attendees(
        [
            Attendee(1, 1530, colours=[WHITE, WHITE]),
            Attendee(2, 1520, colours=[WHITE, WHITE]),
            Attendee(3, 1510, colours=[BLACK]),
            Attendee(4, 1500, colours=[BLACK]),
        ]
    )
    assert pairs == [(3, 1), (4, 2)]


def test_whoever_sat_out_longest_ago_sits_out_next():
    room = [Attendee(1, 1500, last_sat_out=7), Attendee(2, 1510, last_sat_out=3)]
    assert pair_attendees([*room, Attendee(3, 900, last_sat_out=9)])[-1] == (2, None)


def test_over_a_long_night_turns_rotate_nobody_meets_twice_and_colours_stay_even():
    room = {number: Attendee(number, 1000 + 70 * number) for number in range(1, 12)}
    sat_out, met = Counter(), Counter()
    for game in range(1, 7):
        *pairs, (resting, _nobody) = pair_attendees(list(room.values()))
        sat_out[resting] += 1
        room[resting] = replace(room[resting], sat_out_tonight=1, last_sat_out=game)
        for white, black in pairs:
            met[frozenset((white, black))] += 1
            for own, other, colour in ((white, black, WHITE), (black, white, BLACK)):
                opponents = [*room[own].opponents, other]
                colours = [*room[own].colours, colour]
                room[own] = replace(
                    room[own], opponents=opponents, opponents_tonight=opponents, colours=colours
                )

    assert set(sat_out.values()) == set(met.values()) == {1}
    assert all(abs(surplus_of_whites(player.colours)) <= 2 for player in room.values())


def test_an_empty_room_and_a_lone_player():
    assert pair_attendees([]) == []
    assert pair_attendees([Attendee(1, 1500)]) == [(1, None)]
