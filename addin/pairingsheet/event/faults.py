"""Why an action is refused, in words for the organizer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

MOST_FAULTS_SHOWN = 20


@dataclass(frozen=True)
class Fault:
    """Something wrong and where it is: `Roster!B7`, or `players.csv, line 3`."""

    place: str
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


class Refused(Exception):
    """The action was not carried out, and nothing was changed."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = tuple(f if isinstance(f, Fault) else Fault("", f) for f in faults)
        super().__init__(*faults)

    def __str__(self) -> str:
        lines = [str(fault) for fault in self.faults[:MOST_FAULTS_SHOWN]]
        if len(self.faults) > MOST_FAULTS_SHOWN:
            lines.append(f"... and {len(self.faults) - MOST_FAULTS_SHOWN} more.")
        return "\n".join(lines)


class Unreadable(ValueError):
    """One value cannot be read. Whoever knows its cell or line turns this into a `Fault`."""


@contextmanager
def refusing(place: str = "") -> Iterator[None]:
    """Refuse the action over a value that cannot be read, such as a command's argument."""
    try:
        yield
    except Unreadable as error:
        raise Refused(Fault(place, str(error))) from None
