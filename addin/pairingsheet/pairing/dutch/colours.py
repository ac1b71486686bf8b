"""Who has White (article 5)."""

from enum import Enum
from typing import NamedTuple

from pairingsheet.event.lots import lot
from pairingsheet.event.options import DutchOptions
from pairingsheet.event.sections import Section
from pairingsheet.pairing.dutch.entrants import BLACK, WHITE, Entrant, Strength
from pairingsheet.pairing.rounds import Request
from pairingsheet.ranking.numbers import numbers_by_rating
from pairingsheet.ranking.scorecards import Side


class ColourRule(Enum):
    BOTH_PREFERENCES = "5.2.1"
    STRONGER_PREFERENCE = "5.2.2"
    LATEST_DIFFERENCE = "5.2.3"
    HIGHER_RANK = "5.2.4"
    PAIRING_NUMBER = "5.2.5"


class Seating(NamedTuple):
    white: Entrant
    black: Entrant
    rule: ColourRule


def initial_colour(section: Section) -> Side:
    """Return the top player's colour in round 1 (5.1): as set, else as played, else by lot."""
    settings = section.settings
    if (chosen := settings.options_of(DutchOptions).first_colour) != "lot":
        return WHITE if chosen == "white" else BLACK
    games = {p: game for game in section.games_of(1) if game.is_pairing for p in game.players}
    if games:
        for place, player in enumerate(sorted(games, key=numbers_by_rating(section).__getitem__)):
            if games[player].second is not None:
                colour = WHITE if games[player].first == player else BLACK
                return colour.other if place % 2 else colour
    return WHITE if lot(settings.seed, "initial colour") % 2 else BLACK


def initial_colour_for(request: Request) -> Side:
    """Return it for a round that is being paired: round 1 cannot go by its own games."""
    return initial_colour(request.section.before(1) if request.round == 1 else request.section)


def seat(higher: Entrant, lower: Entrant, initial: Side) -> Seating:
    colour, rule = _colour_of_higher(higher, lower, initial)
    return Seating(higher, lower, rule) if colour is WHITE else Seating(lower, higher, rule)


def _colour_of_higher(higher: Entrant, lower: Entrant, initial: Side) -> tuple[Side, ColourRule]:
    if higher.wants is None:
        if lower.wants is None:
            return initial if higher.number % 2 else initial.other, ColourRule.PAIRING_NUMBER
        return lower.wants.other, ColourRule.BOTH_PREFERENCES
    if higher.wants is not lower.wants:
        return higher.wants, ColourRule.BOTH_PREFERENCES
    if _claim(higher) != _claim(lower):
        colour = higher.wants if _claim(higher) > _claim(lower) else higher.wants.other
        return colour, ColourRule.STRONGER_PREFERENCE
    for own, other in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if own is not other:
            return WHITE if own is BLACK else BLACK, ColourRule.LATEST_DIFFERENCE
    return higher.wants, ColourRule.HIGHER_RANK


def _claim(entrant: Entrant) -> tuple[Strength, int]:
    absolute = entrant.strength is Strength.ABSOLUTE
    return entrant.strength, abs(entrant.colour_difference) if absolute else 0
