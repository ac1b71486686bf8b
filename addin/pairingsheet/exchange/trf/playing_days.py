"""A round robin that is reported with a column for each playing day, and not for each round."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pairingsheet.event.games import Game
from pairingsheet.event.players import Player
from pairingsheet.event.results import ABSENT
from pairingsheet.pairing.round_robin import berger_round


def most_meetings(games: Sequence[Game]) -> int:
    meetings = Counter(frozenset(game.players) for game in games if game.second is not None)
    return max(meetings.values(), default=0)


def in_berger_rounds(players: Sequence[Player], games: Sequence[Game], cycles: int) -> list[Game]:
    """Put each game into its round of the Berger table. One not yet played awaits its result."""
    played: dict[frozenset[int], list[Game]] = {}
    for game in games:
        if game.second is not None:
            played.setdefault(frozenset(game.players), []).append(game)
    ids = [player.id for player in sorted(players, key=lambda player: player.number or 0)]
    rows, last = [], 0
    for round_, seated in _boards(ids, cycles):
        if len(seated) == 1:
            rows.append(Game(round_, seated[0], None, ABSENT))
        elif meetings := played.get(frozenset(seated)):
            rows.append(meetings.pop(0)._replace(round=round_))
            last = round_
        else:
            rows.append(Game(round_, seated[0], seated[1]))
    return [game for game in rows if game.round <= last]


def _boards(ids: Sequence[int], cycles: int) -> Iterator[tuple[int, list[int]]]:
    length = len(ids) - 1 + len(ids) % 2
    for round_ in range(1, cycles * length + 1):
        cycle, index = divmod(round_ - 1, length)
        for pair in berger_round(len(ids), index + 1):
            yield round_, [ids[n - 1] for n in pair[:: -1 if cycle else 1] if n <= len(ids)]
