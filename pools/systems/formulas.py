"""Read a printed formula as a calculator would, to find out whether its decimals are enough."""

import math
import re
from collections import deque

TOKEN = re.compile(r"[\d.]+|\S")
CONSTANTS = {"π": math.pi, "e": math.e}


def calculate(formula: str) -> float:
    return _sum(deque([*TOKEN.findall(formula), "="]))


def _sum(tokens: deque[str]) -> float:
    total = _product(tokens)
    while tokens[0] in "+−":
        sign = 1 if tokens.popleft() == "+" else -1
        total += sign * _product(tokens)
    return total


def _product(tokens: deque[str]) -> float:
    product = _power(tokens)
    while tokens[0] in "×/":
        if tokens.popleft() == "×":
            product *= _power(tokens)
        else:
            product /= _power(tokens)
    return product


def _power(tokens: deque[str]) -> float:
    base = _term(tokens)
    if tokens[0] in "²^":
        return base ** (2 if tokens.popleft() == "²" else _term(tokens))
    return base


def _term(tokens: deque[str]) -> float:
    token = tokens.popleft()
    if token == "−":
        return -_power(tokens)
    if token == "√":
        return math.sqrt(_term(tokens))
    if token == "(":
        inside = _sum(tokens)
        tokens.popleft()
        return inside
    return CONSTANTS.get(token) or float(token)
