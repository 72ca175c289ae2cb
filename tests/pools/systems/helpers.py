import json
import math
import re
from datetime import date
from pathlib import Path

from pools.systems.periods import Played
from pools.systems.words import Example, Formula, Table

DAY = date(2025, 6, 15)


def vectors(name):
    """Published figures; each file credits its source."""
    return json.loads((Path(__file__).parent / "vectors" / f"{name}.json").read_text("utf-8"))


def rate(system, states, results, day=DAY, working=None):
    """Rate one period from stored states. A result is (white, black, score[, event])."""
    games = [Played(day, n, n, *result) for n, result in enumerate(results)]
    before = {player: system.prepare(state, day) for player, state in states.items()}
    return system.rate(games, before, working)


def against(system, own, results, day=DAY, working=None):
    """Player 0 after a period of (opponent's state, score), or None if nothing counted."""
    states = dict(enumerate([own, *(opponent for opponent, _score in results)]))
    games = [(0, n, score) for n, (_opponent, score) in enumerate(results, 1)]
    return rate(system, states, games, day, working).get(0)


def steps_against(system, own, results, day=DAY):
    working = {}
    against(system, own, results, day, working)
    return {str(step.label): step for step in working[0]}


def number(printed):
    return float(printed.replace("−", "-"))


def on_a_calculator(formula):
    """Python's own reading of a formula, independent of the one that chose its decimals."""
    text = re.sub(r"√(\d+)", r"√(\1)", formula)
    for printed, typed in {"×": "*", "−": "-", "^": "**", "²": "**2", "√": "sqrt"}.items():
        text = text.replace(printed, typed)
    return eval(text, {"sqrt": math.sqrt, "π": math.pi, "e": math.e})


def assert_adds_up(step):
    half_a_digit = 0.5 * 10 ** -len(step.value.partition(".")[2])
    assert abs(on_a_calculator(step.formula) - number(step.value)) <= half_a_digit + 1e-9, step


def text_of(sections):
    lines = []
    for section in sections:
        lines.append(str(section.title))
        for block in section.blocks:
            if isinstance(block, Table):
                lines += [" | ".join(map(str, row)) for row in [block.headings, *block.rows]]
            elif isinstance(block, Example):
                for heading, steps in block.players:
                    lines.append(str(heading))
                    lines += [f"{s.label}: {s.formula} = {s.value} {s.why or ''}" for s in steps]
            else:
                lines.append(block.text if isinstance(block, Formula) else str(block))
    return "\n".join(lines)
