"""How many rounds the event has, and who has left it."""

from collections.abc import Sequence

from pairingsheet.event.events import Event
from pairingsheet.event.games import Game
from pairingsheet.event.limits import MAX_ROUNDS
from pairingsheet.event.results import Kind
from pairingsheet.event.settings import Settings
from pairingsheet.exchange.trf import headers, playing_days
from pairingsheet.exchange.trf.lines import Records


def paired_rounds(games: Sequence[Game]) -> int:
    return max((game.round for game in games if game.second is not None), default=0)


def with_rounds(
    settings: Settings, records: Records, players: int, games: Sequence[Game]
) -> Settings:
    """Set the number of rounds: the planned one, or else the last that the file mentions."""
    stated = headers.stated_rounds(records)
    paired = paired_rounds(games)
    if not headers.is_all_play_all(records):
        mentioned = max([len(settings.round_dates), *(game.round for game in games)])
        return settings._replace(rounds=max(stated, paired) if stated else mentioned)
    cycle = players - 1 + players % 2
    cycles = max(headers.stated_cycles(records), playing_days.most_meetings(games), 1)
    if paired <= cycles * cycle:  # otherwise the file counts playing days
        cycles = max(cycles, -(-stated // cycle))
    if cycles > 2 or cycles * cycle > MAX_ROUNDS:
        records.problem(
            records.lines("092", "192")[-1],
            f"This round robin has {cycles * cycle} rounds for {players} players. pairingsheet "
            f"runs single and double round robins of up to {MAX_ROUNDS} rounds.",
        )
    return settings.with_values(cycles=cycles, rounds=cycles * cycle)


def with_withdrawals(event: Event) -> Event:
    """Set the last round of each player who is announced absent from all rounds to come.

    Missed rounds alone prove nothing, and the engines go on pairing such a player.
    """
    rounds = event.setup.shared.rounds
    games = [game for game in event.games if game.round <= rounds]
    paired = max((game.round for game in games if game.is_pairing), default=0)
    absent = {(game.first, game.round) for game in games if game.result.kind is Kind.ABSENT}
    last_rounds = {}
    for player in event.players:
        last = rounds
        while (player.id, last) in absent:
            last -= 1
        # One absence alone is no withdrawal: the event may yet be given more rounds.
        if last <= paired < rounds - 1 and last:
            last_rounds[player.id] = last
    return event._replace(
        players=tuple(
            p._replace(last_round=last_rounds[p.id]) if p.id in last_rounds else p
            for p in event.players
        ),
        games=tuple(game for game in games if game.round <= last_rounds.get(game.first, rounds)),
    )
