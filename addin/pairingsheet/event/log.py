"""The Log: what was done to the event, and when."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b

from pairingsheet.event.games import Game


class What(StrEnum):
    PAIRED = "Paired"
    DRAFTED = "Drafted"
    POSTED = "Posted"
    IMPORTED = "Imported"
    TYPED = "Typed by hand"
    CHANGED = "Changed"
    OVERRULED = "Overruled"
    CORRECTED = "Corrected"
    MOVED = "Place moved"
    UNDONE = "Undone"
    ROSTER = "Roster"
    SETTING = "Setting"
    UNTRACED = "Untraced"  # changes made before this line may be missing from the Log


BEGINNINGS = (What.PAIRED, What.DRAFTED, What.IMPORTED, What.TYPED)


@dataclass(frozen=True)
class LogLine:
    time: str
    what: str
    details: str
    section: str = ""
    round: int | None = None
    board: int | None = None
    old: str = ""
    new: str = ""


def since_made(log: Sequence[LogLine], section: str, round_: int) -> Sequence[LogLine]:
    """The line that last made this round, and all lines after it; none if there is no such line."""
    for index in reversed(range(len(log))):
        line = log[index]
        if line.what in BEGINNINGS and (line.section, line.round) == (section, round_):
            return log[index:]
    return ()


def history_of(log: Sequence[LogLine], section: str, round_: int) -> list[LogLine]:
    later = since_made(log, section, round_)
    return [line for line in later if (line.section, line.round) == (section, round_)]


def is_draft(log: Sequence[LogLine], section: str, round_: int) -> bool:
    steps = [line.what for line in history_of(log, section, round_)]
    return What.DRAFTED in steps and What.POSTED not in steps


def stamp_of(log: Sequence[LogLine], section: str, round_: int) -> str:
    """What a pairing sheet must say of itself, so that nobody takes an old one for the current."""
    if is_draft(log, section, round_):
        return "DRAFT"
    steps = [line.what for line in history_of(log, section, round_)]
    posted = steps.index(What.POSTED) if What.POSTED in steps else 0
    revisions = steps[posted:].count(What.CHANGED)
    return "" if not revisions else "REVISED" if revisions == 1 else f"REVISED {revisions}"


def seal_of(games: Iterable[Game]) -> str:
    """A short code for who meets whom, by which Check knows a round that stands as logged."""
    seats = sorted((game.first, game.second or 0) for game in games if game.is_pairing)
    return "seal " + blake2b(repr(seats).encode(), digest_size=4).hexdigest()
