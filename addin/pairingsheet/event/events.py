"""Everything that one workbook records."""

from dataclasses import dataclass

from pairingsheet.event.games import Game
from pairingsheet.event.players import Player
from pairingsheet.event.prizes import Prize
from pairingsheet.event.settings import Settings
from pairingsheet.event.wishes import Wish


@dataclass(frozen=True)
class Event:
    settings: Settings
    players: tuple[Player, ...] = ()
    games: tuple[Game, ...] = ()
    wishes: tuple[Wish, ...] = ()
    prizes: tuple[Prize, ...] = ()
