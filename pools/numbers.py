"""Decimals as the reader's language writes them. The arithmetic itself always has points."""

import re
from typing import Any

from django import forms
from django.utils.formats import get_format, number_format

# Not 8.3.1, which is an article of some rules.
DECIMAL = re.compile(r"(?<![\d.])(\d+)\.(\d+)(?!\.?\d)")


def local(arithmetic: str) -> str:
    """For figures and formulas, and never for what someone has typed."""
    point = get_format("DECIMAL_SEPARATOR")
    if point == ".":
        return arithmetic
    # In max(0,5; 1) a comma would be doing two jobs.
    return DECIMAL.sub(rf"\1{point}\2", re.sub(r"(?<=[\d)]), (?=[\d(−])", "; ", arithmetic))


def grouped(count: int) -> str:
    return number_format(count, force_grouping=True)


class DecimalInput(forms.TextInput):
    """Takes 1,5 and 1.5. A number box goes by the browser's language, and can turn 1,5 into 15."""

    def __init__(self) -> None:
        super().__init__({"inputmode": "decimal"})

    def format_value(self, value: Any) -> str | None:
        text = super().format_value(value)
        return text and local(text.removesuffix(".0") if isinstance(value, float) else text)

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        text = "" if data.get(name) is None else str(data[name]).strip()
        thousands = "," if get_format("DECIMAL_SEPARATOR") == "." else "."
        is_grouped = re.fullmatch(rf"[1-9]\d{{0,2}}[{thousands}]\d{{3}}", text)
        return text.replace(thousands, "") if is_grouped else text.replace(",", ".")
