"""Dates and times as people, spreadsheets and chess programs write them."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from games.reading.text import words
from players.names import fold


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"  # only in question when the year has two digits


@dataclass(frozen=True, slots=True)
class WrittenDate:
    date: dt.date  # the first day of the year or month, if partial
    time: dt.time | None = None  # with its zone, if the text gives one
    partial: bool = False


EARLIEST_YEAR, LATEST_YEAR = 1400, 2199
# It has every day, 29 February too.
ANY_YEAR = 2000
_SPREADSHEET_EPOCH = dt.datetime(1899, 12, 30, tzinfo=dt.UTC)
_UNIX_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)

_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari stycznia января январь",
    "february februar février febrero febbraio fevereiro februari lutego февраля февраль",
    "march märz mrz mars marzo março maart mrt marts marca марта",
    "april avril abril aprile kwietnia апреля апрель",
    "may mai mayo maggio maio mei maj maja мая май",
    "june juni juin junio giugno junho czerwca июня июнь",
    "july juli juillet julio luglio julho lipca июля июль",
    "august août agosto augustus augusti sierpnia августа",
    "september septembre septiembre settembre setembro września сентября сентябрь",
    "october oktober octobre octubre ottobre outubro października октября октябрь",
    "november novembre noviembre novembro listopada ноября ноябрь",
    "december dezember décembre diciembre dicembre dezembro desember grudnia декабря декабрь",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in words(names)
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet
}
_TIME = re.compile(
    r"(?<![\d:])(\d{1,2})(?:[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:([ap])\.?m\b\.?)? ?(?:(?P<utc>z\b|utc|gmt)|uhr)?"
    r" ?(?:(?P<sign>[+-])(?P<hours>(?(utc)\d\d??|\d\d))(?::?(?P<minutes>\d\d))?(?=$| \d{4}$))?"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d[ t]\d\d:\d\d:\d\d(?:z|[+-]\d\d:\d\d)?")
_SPAN = re.compile(r"(?:^| )\d\d?:\d\d ?- ?\d\d?:\d\d$")  # 10:00-11:30 has no offset
_NUMBER = re.compile(r"(\d{5,14})(?:[.,](\d+))?")
_UNKNOWN = re.compile(r"[?\-–—./ 0]*|n/?a|none|null|unknown|tb[acd]")
_LONGEST = 80
_WIDEST_OFFSET = dt.timedelta(hours=14)


def is_unknown(text: str) -> bool:
    """Whether a cell says that there is no date: empty, a dash, ????.??.?? and the like."""
    return bool(_UNKNOWN.fullmatch(text.casefold()))


def month_number(word: str) -> int | None:
    return _MONTHS.get(word)


def parse_time(text: str) -> dt.time | None:
    text = fold(text)
    if re.fullmatch(r"0[.,]\d{3,20}", text):  # a spreadsheet's fraction of a day
        return (_SPREADSHEET_EPOCH + _whole_seconds(float(text.replace(",", ".")))).time()
    match = _TIME.search(re.sub(r"^(\d\d?)\.(\d\d)\b", r"\1:\2", text))
    try:
        return _time(match) if match else None
    except ValueError:
        return None


def parse_date(text: str, order: DateOrder = DateOrder.DMY) -> WrittenDate | None:
    """Read a date, or return None. The order only matters where the text leaves it open."""
    if len(text) > _LONGEST:
        return None
    try:
        found = _parse(fold(text).strip(), order)
    except (ValueError, OverflowError):
        return None
    return found if EARLIEST_YEAR <= found.date.year <= LATEST_YEAR else None


def lacks_year(text: str) -> bool:
    """True for 17 Dec and 17/12."""
    if re.search(r"\d{4}", text) or parse_date(text):
        return False
    dates = (parse_date(in_year(text, ANY_YEAR), order) for order in DateOrder)
    return any(found and not found.partial for found in dates)


def in_year(text: str, year: int) -> str:
    return f"{text} {year}"


def possible_orders(texts: Iterable[str]) -> list[DateOrder]:
    """The orders that suit a file's dates: none if it makes no difference, several if unclear."""
    dates_by_order: dict[DateOrder, list[dt.date]] = {order: [] for order in DateOrder}
    for text in texts:
        if not _leaves_order_open(text):
            continue
        for order, dates in dates_by_order.items():
            if found := parse_date(text, order):
                dates.append(found.date)
    most = max(len(dates) for dates in dates_by_order.values())
    if most == 0:
        return []
    orders = [order for order, dates in dates_by_order.items() if len(dates) == most]
    # Most dd/mm/yy dates also pass for yy/mm/dd, but then scatter over decades.
    spans = {order: max(dates_by_order[order]) - min(dates_by_order[order]) for order in orders}
    if any(spans[order] <= spans.get(DateOrder.YMD, dt.timedelta.min) for order in orders[:-1]):
        orders.remove(DateOrder.YMD)
    if all(dates_by_order[order] == dates_by_order[orders[0]] for order in orders):
        return orders[:1]
    return orders


def _leaves_order_open(text: str) -> bool:
    if text[:4].isdigit() or len(text) > _LONGEST:
        return False
    parts = words(_TIME.sub(" ", fold(text)))
    numbers = [part for part in parts if part.isdigit()]
    return len(numbers) == 3 and len(numbers[0]) <= 2


def _parse(text: str, order: DateOrder) -> WrittenDate:
    if _ISO.fullmatch(text):  # a short cut for logs in which every row has its own timestamp
        instant = dt.datetime.fromisoformat(text.upper())
        return WrittenDate(instant.date(), instant.timetz())
    if match := _NUMBER.fullmatch(text):
        return _from_number(match[1], match[2] or "0")
    time = None
    text = re.sub(r" ?\((?:(utc|gmt)|.*)\)$", r" \1", text).strip()  # a zone's name or a weekday
    text = re.sub(r"(?<=\d{4} )(\d\d?)\.(\d\d)(?:\.\d\d)?$", r"\1:\2", text)  # 19.30
    if match := _TIME.search(text):
        time = _time(match)
        text = f"{text[: match.start()]} {text[match.end() :]}"
    parts = words(text)
    numbers = [part for part in parts if part.isdigit()]
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    match numbers:
        case [digits] if len(digits) == 8:
            return WrittenDate(_from_number(digits, "0").date, time)
        case [first, second] if months:  # the last name, as "mar." may be a Tuesday
            year, day = (first, second) if len(first) == 4 else (second, first)
            return WrittenDate(dt.date(_year(year), months[-1], int(day)), time)
        case [year] if len(year) == 4 and (months or len(parts) == 1):
            return WrittenDate(dt.date(int(year), months[-1] if months else 1, 1), partial=True)
        case [year, month] | [month, year] if len(parts) == 2:
            year, month = (year, month) if len(year) == 4 else (month, year)
            if len(year) == 4 and len(month) <= 2:
                return WrittenDate(dt.date(int(year), int(month), 1), partial=True)
        case [year, "00", "00"] if len(year) == 4:
            return WrittenDate(dt.date(int(year), 1, 1), partial=True)
        case [year, month, "00"] if len(year) == 4:
            return WrittenDate(dt.date(int(year), int(month), 1), partial=True)
        case [year, month, day] if len(year) == 4 or (order is DateOrder.YMD and len(day) <= 2):
            return WrittenDate(dt.date(_year(year), int(month), int(day)), time)
        case [day, month, year] if order is DateOrder.DMY:
            return WrittenDate(dt.date(_year(year), int(month), int(day)), time)
        case [month, day, year] if order is DateOrder.MDY:
            return WrittenDate(dt.date(_year(year), int(month), int(day)), time)
    raise ValueError(text)


def _from_number(digits: str, fraction: str) -> WrittenDate:
    match len(digits):
        case 5:  # a spreadsheet's count of days
            instant = _SPREADSHEET_EPOCH + _whole_seconds(float(f"{digits}.{fraction}"))
            return WrittenDate(instant.date(), instant.time() if int(fraction) else None)
        case 8:
            return WrittenDate(dt.date(int(digits[:4]), int(digits[4:6]), int(digits[6:])))
        case 10 | 13:  # Unix seconds or milliseconds
            instant = _UNIX_EPOCH + dt.timedelta(seconds=int(digits[:10]))
        case 12 | 14:
            instant = dt.datetime.fromisoformat(f"{digits[:8]}T{digits[8:]}")
        case _:
            raise ValueError(digits)
    return WrittenDate(instant.date(), instant.timetz())


def _whole_seconds(days: float) -> dt.timedelta:
    return dt.timedelta(seconds=round(days * 86_400))


def _year(digits: str) -> int:
    if len(digits) == 2:  # POSIX's rule for two-digit years
        return int(digits) + (1900 if int(digits) >= 69 else 2000)
    return int(digits)


def _time(match: re.Match[str]) -> dt.time:
    hour, minute, second = (int(part or 0) for part in match.group(1, 2, 3))
    if match[4]:
        hour = hour % 12 + (12 if match[4] == "p" else 0)
    return dt.time(hour, minute, second, tzinfo=_zone(match))


def _zone(match: re.Match[str]) -> dt.tzinfo | None:
    if not match["sign"]:
        return dt.UTC if match["utc"] else None
    offset = dt.timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
    if _SPAN.search(match.string) or offset > _WIDEST_OFFSET:
        return None
    return dt.timezone(-offset if match["sign"] == "-" else offset)
