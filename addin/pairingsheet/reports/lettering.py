"""Text as it is shown outside the workbook."""

import re
import unicodedata
from datetime import date, datetime

from pairingsheet.event.info import EventInfo

# Control characters, marks that reverse the text after them, and what UTF-8 cannot hold.
_UNSHOWN = "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"


def one_line(text: str) -> str:
    shown = text if text.isprintable() else re.sub(_UNSHOWN, " ", text)
    return " ".join(unicodedata.normalize("NFC", shown).split())


def join_with_dots(*parts: str) -> str:
    return " · ".join(part for part in parts if part)


def event_name(info: EventInfo) -> str:
    return one_line(info.name) or "Tournament"


def when_and_where(info: EventInfo) -> str:
    days = dict.fromkeys(day_text(day) for day in (info.date, info.end_date) if day)
    return one_line(join_with_dots(" to ".join(days), info.place))


def moment_text(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y, %H:%M}"


def day_text(typed: str) -> str:
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        return typed
    return f"{day.day} {day:%B %Y}"
