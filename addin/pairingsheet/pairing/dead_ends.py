"""In a small field, a legal round can leave no legal next one."""

from collections.abc import Sequence

from pairingsheet.event.results import Kind
from pairingsheet.event.sections import Section
from pairingsheet.pairing.matching.later_rounds import RoundSearch, possible_opponents


def rounds_still_possible(section: Section, entrants: Sequence[int], wanted: int) -> int:
    """Count how many of `wanted` more rounds can be paired with no rematch or second bye.

    Pending games count as met. The answer is below `wanted` only where that is proved.
    """
    met: dict[int, set[int]] = {player.id: set() for player in section.players}
    for game in section.games:
        if game.second is not None:
            met[game.first].add(game.second)
            met[game.second].add(game.first)
    had_bye = {game.first for game in section.games if game.result.kind is Kind.BYE}
    return RoundSearch().rounds_left(possible_opponents(entrants, met, had_bye), max(wanted, 0))
