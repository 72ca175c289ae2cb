"""Tables 8.1.1 and 8.1.2 of FIDE's Rating Regulations. No formula reproduces them.

The figures are FIDE's, as transcribed by The Zugzwang Authors, Chess-ELO-Rating
(https://github.com/zugzwang-foundation/Chess-ELO-Rating). Their transcript is licensed under
CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/), and comes without warranties.
Changed here: each table is cut to one column, and scores are in hundredths, so that sums are exact.
"""

from bisect import bisect_left

# fmt: off
# 8.1.2: the widest rating gap at which the higher-rated player expects .50, .51, … .99.
WIDEST_GAPS = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# 8.1.1: the rating difference that a score of .50, .51, … 1.00 is worth.
DIFFERENCES = (
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# fmt: on


def expected_hundredths(lead: int) -> int:
    """PD, for a player rated `lead` above the opponent."""
    edge = bisect_left(WIDEST_GAPS, abs(lead))
    return 50 + edge if lead >= 0 else 50 - edge


def difference_for(hundredths: int) -> int:
    """dp, for a fractional score p."""
    return DIFFERENCES[hundredths - 50] if hundredths >= 50 else -DIFFERENCES[50 - hundredths]
