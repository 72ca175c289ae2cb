"""The Elo presets as spreadsheet formulas. Every argument is a cell's address or a formula."""

from pools.systems.banded import BandedElo
from pools.systems.casual import Casual
from pools.systems.club import ClubElo
from pools.systems.elo import DECAY_DAYS
from pools.systems.fixed_k import FixedK

from .rules import SCORES, RuleSet

# Not Elo itself: a new kind of it would need formulas of its own.
SYSTEMS = (ClubElo, FixedK, Casual)


def score(result: str) -> str:
    return f"VLOOKUP({result},{SCORES},2,FALSE)"


def counts(rules: RuleSet, rated: str, score: str, white: str, black: str) -> str:
    conditions = f'{rated}="yes",ISNUMBER({score})'
    if isinstance(rules.system, Casual):
        widest = rules.name("max_gap")
        conditions += f',OR({widest}="",ABS({white}-{black})<={widest})'
    return f"IF(AND({conditions}),1,0)"


def expected(own: str, opponent: str) -> str:
    return f"1/(1+10^(({opponent}-{own})/400))"


def k(rules: RuleSet, rating: str, games: str) -> str:
    if isinstance(rules.system, FixedK):
        return rules.name("k")
    while_new = '""' if isinstance(rules.system, Casual) else rules.name("provisional_k")
    band = f"VLOOKUP(MAX(0,{rating}),{rules.name('k_bands')},2)"
    return f"IF({games}<{rules.name('provisional_games')},{while_new},{band})"


def change(rules: RuleSet, k: str, score: str, expected: str, lead: str) -> str:
    elo = f"ROUND({k}*({score}-{expected}),0)"
    if not isinstance(rules.system, Casual):
        return elo
    step = f"INDEX({rules.name('provisional_steps')},2-SIGN({lead}),3-2*{score})"
    most = rules.name("max_change")
    return f'MAX(-{most},MIN({most},IF({k}="",{step},{elo})))'


def common_floor(rules: RuleSet) -> str | None:
    return rules.name("floor") if isinstance(rules.system, BandedElo) else None


def personal_floor(rules: RuleSet, best: str, rating: str) -> str:
    fall, common = rules.name("peak_floor"), common_floor(rules)
    personal = f"MAX({best},{rating})-{fall}"
    if common is None:
        return f'IF({fall}="","",{personal})'
    return f'IF({fall}="",IF({common}="","",{common}),MAX({common},{personal}))'


def stop_fall(before: str, after: str, floor: str | None) -> str:
    """A floor stops a fall, but does not lift a player who was under it already."""
    return f'IF({floor}="",{after},MAX({after},MIN({before},{floor})))' if floor else after


def decayed(rules: RuleSet, rating: str, last_played: str, day: str, floor: str | None) -> str:
    spells = f"INT(MAX(0,{day}-{last_played}-{rules.name('decay_grace_days')})/{DECAY_DAYS})"
    lost = f"MIN({rules.name('decay_limit')},{rules.name('decay_points')}*{spells})"
    return f"IF({last_played}=0,{rating},{stop_fall(rating, f'{rating}-{lost}', floor)})"
