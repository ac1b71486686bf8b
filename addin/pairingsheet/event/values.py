"""Numbers, ratings, ranks and dates, as people type them into a cell."""

import datetime as dt
import math
import re
import unicodedata
from fractions import Fraction

from pairingsheet.event.problems import Unreadable

LOWEST_RANK = -30  # 30 kyu
HIGHEST_RANK = 8  # 9 dan
PROFESSIONAL_RANK = 6  # 1p plays as 7 dan, and three professional ranks make one more

# The two joiners (U+200C, U+200D) stay inside a word: Persian and Indian names need them.
_JOINERS = "\u200c\u200d"
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_DASHES = str.maketrans("−–—‐‑", "-----")
_SPELLING_MARKS = re.compile(r"['’‘`´ʼ_\s]|(?<!\d)[-−–—‐‑.]|[-−–—‐‑.](?!\d)")
_DECIMAL = re.compile(r"[+-]?(\d{1,20}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?")
_FRACTION = re.compile(r"([+-]?)(?:(\d{1,9}) )?(\d{1,9}) ?[/⁄] ?(\d{1,9})")
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2})([., '’])(\d{3}(?:\2\d{3}){0,4})((?!\2)[.,]\d+)?")
_MARKED_RATING = re.compile(r"\(?(\d{3,4}) ?(?:[?*pe]|p\d+|/\d+)?\)?", re.IGNORECASE)
_RANK = re.compile(r"(\d{1,2})(?:st|nd|rd|th|\.)?[ -]?(k|kyu|kyū|級|级|급|d|dan|段|단|p|pro)\.?\??")
_NUMERIC_DATE = re.compile(r"(\d{1,4}) ?[-./ ] ?(\d{1,2}) ?[-./ ] ?(\d{1,4})\.?")
_TIME_OF_DAY = re.compile(r"[ t]\d{1,2}:\d\d.*")

_NOTHING = frozenset({"", "-", "--", "---", "?", "n/a", "na", "none", "null", "nan", "unknown"})
_UNRATED = _NOTHING | {"unr", "unrated", "not rated", "nr", "ur", "u", "ung", "ungraded", "new"}
_YES = frozenset(
    [
        "yes",
        "y",
        "x",
        "1",
        "true",
        "on",
        "ok",
        "here",
        "present",
        "ja",
        "j",
        "oui",
        "si",
        "sí",
        "wahr",
        "vrai",
        "✓",
        "✔",
        "☑",
        "✅",
        "√",
    ]
)
_NO = frozenset(
    [
        "no",
        "n",
        "0",
        "false",
        "off",
        "absent",
        "-",
        "nein",
        "non",
        "nee",
        "falsch",
        "faux",
        "✗",
        "✘",
        "☐",
        "❌",
    ]
)
_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)


def clean_text(value: object) -> str:
    """What a reader sees in the cell, on one line and without stray spaces."""
    if not isinstance(value, str):
        return _shown(value)
    if not (value.isascii() and value.isprintable()):
        value = unicodedata.normalize("NFC", _INVISIBLE.sub("", value))
        return " ".join(filter(None, (word.strip(_JOINERS) for word in value.split())))
    return " ".join(value.split())


def spelling_key(text: str) -> str:
    """Return what two spellings of one club or section share: `K-5` and `k5`, `St. Ann’s`."""
    return _SPELLING_MARKS.sub("", text.casefold()) or text


def _shown(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        return value.date().isoformat()
    return clean_text(str(value))


def _quoted(value: object) -> str:
    text = clean_text(value)
    return f'"{text}"' if len(text) <= 40 else f'"{text[:40]}..."'


def _not_a(what: str, value: object, advice: str) -> Unreadable:
    if isinstance(value, dt.date | dt.time):
        return Unreadable(
            f"{_quoted(value)} is a date or a time, not {what}. "
            "Format the cell as Text and type it again."
        )
    return Unreadable(f"{_quoted(value)} is not {what}. {advice}")


def _number_text(value: object) -> str:
    return clean_text(value).translate(_DASHES).removeprefix("'")


def _exact(text: str) -> Fraction | None:
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", "."))
    text = _FRACTION_SIGN.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text)
    found = _FRACTION.fullmatch(re.sub(r"^([+-]?) ", r"\1", " ".join(text.split())))
    if not found or not int(found[4]):
        return None
    size = int(found[2] or 0) + Fraction(int(found[3]), int(found[4]))
    return -size if found[1] == "-" else size


def _ungrouped(text: str) -> str:
    found = _GROUPED.fullmatch(text)
    return found[1] + found[3].replace(found[2], "") + (found[4] or "") if found else text


def read_number(value: object) -> Fraction | None:
    """Exactly the number that was typed: 0.33 is 33/100."""
    if type(value) is int:
        return Fraction(value)
    text = _number_text(value)
    if not text:
        return None
    number = _exact(text)
    if number is None:
        raise _not_a("a number", value, "Type one such as 1, 0.5 or 1/3.")
    return number


def read_whole(value: object) -> int | None:
    if value is None or type(value) is int:
        return value
    text = value if isinstance(value, str) and value.isdecimal() else _number_text(value)
    if not text:
        return None
    if len(text) < 20 and text.isdecimal():
        return int(text)
    number = _exact(_ungrouped(text))
    if number is None or number.denominator != 1:
        raise _not_a("a whole number", value, "Type one such as 3.")
    return int(number)


def read_rating(value: object) -> float | None:
    """None for an unrated player. In text, a mark before three digits parts the thousands."""
    if value is None:
        return None
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf:
        return float(value)
    text = _number_text(value)
    if text.lower().rstrip(".") in _UNRATED:
        return None
    if provisional := _MARKED_RATING.fullmatch(text):
        return float(provisional[1])
    if not re.fullmatch(r"-?\d{3}[.,]\d{3}", text):  # no rating is in the hundred thousands
        text = _ungrouped(text)
    if not _DECIMAL.fullmatch(text):
        raise _not_a("a rating", value, "Type a number such as 1850, or leave it blank.")
    return float(text.replace(",", "."))


class ProfessionalRank(int):
    """The index of the amateur rank that a professional plays as, which remembers the real one."""

    dan: int

    def __new__(cls, dan: int) -> "ProfessionalRank":
        rank = super().__new__(cls, PROFESSIONAL_RANK + (dan - 1) // 3)
        rank.dan = dan
        return rank

    def __getnewargs__(self) -> tuple[int]:
        return (self.dan,)


def read_rank(value: object) -> int | None:
    """A Go rank as its index: n kyu is -n, n dan is n - 1."""
    text = clean_text(value).lower()
    if text.rstrip(".") in _UNRATED:
        return None
    if found := _RANK.fullmatch(text):
        grade, kind = int(found[1]), found[2][0]
        if kind in "k級级급" and 1 <= grade <= 50:
            return max(-grade, LOWEST_RANK)  # some clubs start children below 30 kyu
        if kind in "d段단" and 1 <= grade <= 9:
            return grade - 1
        if kind == "p" and 1 <= grade <= 9:
            return ProfessionalRank(grade)
    raise _not_a("a Go rank", value, "Type one from 30k to 9d, such as 5k, 2d or 1p.")


def rank_text(index: int) -> str:
    if isinstance(index, ProfessionalRank):
        return f"{index.dan}p"
    return f"{-index}k" if index < 0 else f"{index + 1}d"


def read_yes_no(value: object) -> bool | None:
    text = clean_text(value).lower().translate(_DASHES).rstrip("\ufe0f")
    if not text:
        return None
    if text in _YES or text in _NO:
        return text in _YES
    raise _not_a("yes or no", value, "Type yes or no.")


def read_date(value: object, *, day_first: bool | None = None) -> str:
    """YYYY-MM-DD, or a year alone. `day_first` settles 01/02/2010, where the order is known."""
    if isinstance(value, dt.date):
        return value.isoformat()[:10]
    text = _TIME_OF_DAY.sub("", _number_text(value).lower())
    if text in _NOTHING or text == "0":
        return ""
    if year := re.fullmatch(r"((?:19|20)\d\d)(?:[-./](?:00|\?\?)){0,2}", text):
        return year[1]
    if re.fullmatch(r"[1-6]\d{4}(\.\d+)?", text):  # a date cell that has lost its format
        return (dt.date(1899, 12, 30) + dt.timedelta(int(text[:5]))).isoformat()
    readings = _date_readings(text, day_first)
    if len(readings) > 1:
        raise Unreadable(
            f"{_quoted(value)} can be read as {' or as '.join(readings)}. "
            "Type the right one, year first."
        )
    if not readings:
        raise _not_a("a date", value, "Type one such as 2010-03-25, or the year alone.")
    return readings[0]


def read_birth(value: object) -> str:
    """Read a date of birth. Of 01/02/2010 only the year is certain, and that will do."""
    try:
        return read_date(value)
    except Unreadable:
        if year := re.fullmatch(r"\d\d?\D\d\d?\D(\d{4})", clean_text(value)):
            return year[1]
        raise


def _date_readings(text: str, day_first: bool | None) -> list[str]:
    dates = set()
    for year, month, day in _date_parts(text, day_first):
        try:
            dates.add(dt.date(_full_year(year), int(month), int(day)).isoformat())
        except ValueError:
            continue
    return sorted(dates)


def _date_parts(text: str, day_first: bool | None) -> list[tuple[str, str, str]]:
    """Each possible year, month and day."""
    found = re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text) or _NUMERIC_DATE.fullmatch(text)
    if found:
        first, second, last = found.groups()
        if len(first) == 4:
            return [(first, second, last)]
        if day_first is None and "." in text:  # nobody writes the month first with dots
            day_first = True
        orders = {True: (last, second, first), False: (last, first, second)}
        return list(orders.values()) if day_first is None else [orders[day_first]]
    numbers = re.findall(r"\d+", text)
    months = {
        str(month)
        for word in re.findall(r"[^\W\d]{3,}", text)
        for names in _MONTH_NAMES
        for month, name in enumerate(names.split(), 1)
        if name.startswith(word)
    }
    if len(numbers) != 2 or max(map(len, numbers)) > 4:
        return []
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return [(year, month, day) for month in months]


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 2:
        return year + (2000 if year < 30 else 1900)  # as Excel reads two digits
    if year < 1900:
        raise ValueError(digits)
    return year
