"""Whether a list of games can be one event's, wherever the list came from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from pairingsheet.event.faults import Fault
from pairingsheet.event.games import Game
from pairingsheet.event.players import Player


def with_one_spelling(players: Sequence[Player]) -> list[Player]:
    """`open` and `Open` are one section."""
    spellings: dict[str, str] = {}
    named = [spellings.setdefault(p.section.casefold(), p.section) for p in players]
    return [
        p if p.section == s else replace(p, section=s) for p, s in zip(players, named, strict=True)
    ]


def in_their_sections(games: Sequence[Game], players: Sequence[Player]) -> list[Game]:
    """A game without a section is in its player's. A section that was renamed takes its games."""
    homes = {player.id: player.section for player in players}
    known = {section.casefold(): section for section in homes.values() if section}
    for name in {game.section for game in games if game.section.casefold() not in known}:
        now = {homes[player] for game in games if game.section == name for player in game.players}
        others_there = any(game.section in now and game.section != name for game in games)
        if name:
            known[name.casefold()] = now.pop() if len(now) == 1 and not others_there else name
    sections = (known.get(game.section.casefold(), homes[game.first]) for game in games)
    return [
        g if g.section == s else replace(g, section=s) for g, s in zip(games, sections, strict=True)
    ]


def renamed_sections(typed: Iterable[Game], placed: Iterable[Game]) -> dict[str, str]:
    """The new name of each section whose games `in_their_sections` has taken along."""
    pairs = zip(typed, placed, strict=True)
    return {old.section: new.section for old, new in pairs if old.section not in ("", new.section)}


def incoherences(
    games: Sequence[Game], labels: Mapping[int, str], place: Callable[[int], str]
) -> list[Fault]:
    """`place` names the row of the game at an index."""
    faults = []
    seats: dict[tuple[int, int], int] = {}
    boards: dict[tuple[str, int, int], int] = {}
    rounds = {(game.section, game.round) for game in games}
    for index, game in enumerate(games):
        for player in game.players:
            if (other := seats.get((game.round, player))) is not None:
                text = f"{labels[player]} is in round {game.round} twice: see also {place(other)}."
                faults.append(Fault(place(index), text))
            seats[game.round, player] = index
        if game.board and boards.setdefault((game.section, game.round, game.board), index) != index:
            text = f"Round {game.round} has board {game.board} twice. Give each game its own."
            faults.append(Fault(place(index), text))
        if game.is_pairing and game.round > 1 and (game.section, game.round - 1) not in rounds:
            rounds.add((game.section, game.round - 1))
            text = f"This game is in round {game.round}, but there is no round {game.round - 1}."
            faults.append(Fault(place(index), text))
    return faults
