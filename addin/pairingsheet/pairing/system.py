"""What a tournament system consists of. The systems themselves are in `systems`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from pairingsheet.event.sections import Section
from pairingsheet.event.settings import Settings
from pairingsheet.pairing.rounds import Pairing, PairRound, SeatPair
from pairingsheet.ranking.figures import Scoring
from pairingsheet.ranking.scorecards import Scores


class Topic(Enum):
    """A family of settings and Roster columns. A system shows only those of its own topics."""

    ALL = auto()
    ROUNDS = auto()  # there are rounds before any playoff
    POINTS = auto()  # the organizer chooses what a result is worth
    METHOD = auto()
    NUMBERS = auto()  # players are numbered by rating or by lot
    CHESS = auto()
    RATING_REPORT = auto()
    DUTCH = auto()
    ALL_PLAY_ALL = auto()
    MATCHES = auto()  # a result can be a count of games
    CARDS = auto()
    GO = auto()
    MCMAHON = auto()
    ELO = auto()


@dataclass(frozen=True)
class Words:
    board: str = "Board"
    first: str = "White"
    second: str = "Black"
    left: str = "withdrawn"
    colours: bool = True
    # A crosstable cell reads 12w1 in chess, 12+/w0 in Go and "12 W 2-1" in card games.
    notation: Literal["chess", "go", "match"] = "chess"


@dataclass(frozen=True)
class System:
    summary: str
    defaults: Settings
    pair: PairRound
    seat: SeatPair
    scoring: Scoring
    usual_rounds: Callable[[Section], int]
    topics: frozenset[Topic]
    words: Words = Words()
    methods: tuple[str, ...] = ()
    numbers: Callable[[Section], Mapping[int, int]] | None = None
    schedule: Callable[[Section], Sequence[Pairing]] | None = None  # all rounds, known in advance
    start_scores: Callable[[Section], Mapping[int, int]] | None = None
    # What follows from the field or the lot unless it is chosen, and must hold once play starts.
    suggestions: Callable[[Section], Settings] | None = None
    ratings: Callable[[Scores], Mapping[int, Sequence[float]]] | None = None  # by round, from 0
    by_the_book: bool = False  # a rulebook leaves no choice, so any program pairs alike
    rounds_are_limited: bool = False  # there cannot be more than `usual_rounds`
    confirms_entries: bool = False

    def has(self, topic: Topic) -> bool:
        return topic is Topic.ALL or topic in self.topics
