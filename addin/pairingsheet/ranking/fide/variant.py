"""The modifiers of a tie-break."""

from typing import NamedTuple


class Variant(NamedTuple):
    """A tie-break's modifiers (art. 14), and the kind of event that it is used in."""

    all_play_all: bool = False
    cut_low: int = 0
    cut_high: int = 0
    forfeits_played: bool = False
    fore: bool = False
    reverse: bool = False
    limit: int = 0  # in half points

    @property
    def forfeits_count(self) -> bool:
        """In a round robin they always do (art. 15.2)."""
        return self.all_play_all or self.forfeits_played
