"""A fixed, seeded knockout bracket, replayed from its seeds and its games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pairingsheet.event.games import Game
from pairingsheet.event.results import Outcome

_STAGE_NAMES = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


@dataclass(frozen=True)
class Match:
    """`first` is the better seed. A side is None while it is unknown, or for a bye.

    A match can be `decided` without a `game`: by a bye or a walkover, or, with no `winner`,
    because both players have left.
    """

    round: int
    first: int | None
    second: int | None
    game: Game | None = None
    winner: int | None = None
    decided: bool = False
    for_third: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(player for player in (self.first, self.second) if player is not None)

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.second if self.winner == self.first else self.first

    @property
    def lacks_winner(self) -> bool:
        """Whether the result is in, but is a draw or the like, which a bracket cannot take."""
        return self.game is not None and not self.game.result.is_open and not self.decided


@dataclass(frozen=True)
class Stage:
    """`matches` go from the top of the bracket down, and the one for third place comes last."""

    round: int
    name: str
    matches: Sequence[Match]

    @property
    def is_decided(self) -> bool:
        return all(match.decided for match in self.matches)


@dataclass(frozen=True)
class Bracket:
    seeds: Sequence[int]  # player IDs, best first
    stages: Sequence[Stage]
    stray: list[Game]  # games that fit no match

    @property
    def is_over(self) -> bool:
        return all(stage.is_decided for stage in self.stages)

    @property
    def current(self) -> Stage | None:
        """The earliest stage that is not decided."""
        return next((stage for stage in self.stages if not stage.is_decided), None)

    def to_pair(self) -> list[Match]:
        """The matches of the current stage that are to be played and have no game yet."""
        matches = self.current.matches if self.current else ()
        return [match for match in matches if not match.decided and match.game is None]

    def places(self) -> list[list[int]]:
        """Those still in, then the losers by the stage reached, each set in seed order."""
        reached: dict[int, float] = dict.fromkeys(self.seeds, len(self.stages))
        for depth, stage in enumerate(self.stages):
            for match in stage.matches:
                if match.for_third:
                    if match.winner is not None:
                        reached[match.winner] += 0.5
                elif match.decided:
                    reached.update({p: depth for p in match.players if p != match.winner})
        return [[player] for player in sorted(self.seeds, key=lambda p: -reached[p])]


class _Line(NamedTuple):
    """A line of the bracket that leads into a match. Once `settled`, None means nobody."""

    player: int | None
    settled: bool = True


def seed_order(players: int) -> list[int]:
    """The seeds, from 1, down the first stage: neighbours meet, and those too high are byes."""
    order = [1]
    while len(order) < players:
        order = [seed for high in order for seed in (high, 2 * len(order) + 1 - high)]
    return order


def bracket_of(
    seeds: Sequence[int],
    games: Iterable[Game],
    first_round: int,
    *,
    third_place: bool,
    withdrawn: Callable[[int, int], bool],
) -> Bracket:
    """Games before `first_round` are passed over. Nobody replaces a player who withdraws."""
    replay = _Replay(seeds, [g for g in games if g.round >= first_round], withdrawn)
    lines = [_Line(seeds[n - 1] if n <= len(seeds) else None) for n in seed_order(len(seeds))]
    stages: list[Stage] = []
    while len(lines) > 1:
        round_ = first_round + len(stages)
        matches = [replay.match(round_, lines[n], lines[n + 1]) for n in range(0, len(lines), 2)]
        name = _STAGE_NAMES.get(len(lines), f"Round of {len(lines)}")
        lines = [_Line(match.winner, match.decided) for match in matches]
        if third_place and len(lines) == 1 and len(seeds) >= 4:
            upper, lower = (_Line(semi.loser, semi.decided) for semi in stages[-1].matches)
            matches.append(replay.match(round_, upper, lower, for_third=True))
        stages.append(Stage(round_, name, matches))
    return Bracket(tuple(seeds), stages, replay.stray())


class _Replay:
    def __init__(
        self, seeds: Sequence[int], games: Sequence[Game], withdrawn: Callable[[int, int], bool]
    ) -> None:
        self._seed = {player: number for number, player in enumerate(seeds)}
        self._withdrawn = withdrawn
        self._games = [game for game in games if game.is_pairing]
        self._unused = {(g.round, frozenset(g.players)): g for g in reversed(self._games)}
        self._used: set[int] = set()

    def match(self, round_: int, upper: _Line, lower: _Line, for_third: bool = False) -> Match:
        known = [line.player for line in (upper, lower) if line.player is not None]
        known.sort(key=self._seed.__getitem__)
        first, second = [*known, None, None][:2]
        if not (upper.settled and lower.settled):
            return Match(round_, first, second, for_third=for_third)
        if len(known) == 2 and (game := self._take(round_, known)):
            winner = _winner_of(game)
            return Match(round_, first, second, game, winner, winner is not None, for_third)
        there = [player for player in known if not self._withdrawn(player, round_)]
        if len(there) == 2:
            return Match(round_, first, second, for_third=for_third)
        self._take(round_, there)  # a row that records the bye is in order, but not needed
        return Match(round_, first, second, None, there[0] if there else None, True, for_third)

    def stray(self) -> list[Game]:
        return [game for game in self._games if id(game) not in self._used]

    def _take(self, round_: int, players: Sequence[int]) -> Game | None:
        game = self._unused.pop((round_, frozenset(players)), None)
        if game:
            self._used.add(id(game))
        return game


def _winner_of(game: Game) -> int | None:
    wins = game.result.first is Outcome.WIN, game.result.second is Outcome.WIN
    return {(True, False): game.first, (False, True): game.second}.get(wins)
