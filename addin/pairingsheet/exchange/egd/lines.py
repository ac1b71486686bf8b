"""One player's line of a results file, taken apart."""

import re
from fractions import Fraction
from typing import NamedTuple

from pairingsheet.event.faults import Unreadable
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.players import Player
from pairingsheet.event.values import clean_text, read_rank
from pairingsheet.exchange.egd import fields

_RANK = re.compile(r"[0-9]{1,2}[kdp]", re.IGNORECASE)
_PLACE = re.compile(r"\(?[0-9]+[.)]?")
_SCORE = re.compile(r"-?[0-9]{1,6}([.,][0-9]{1,6}|½)?|½")
_ROUND = re.compile(r"([0-9]{1,6})([-+=?])([/!]?)([bw]?)([0-9]{0,2})", re.IGNORECASE)
_LAYOUT = "A line holds place, surname, given name, rank, country, club, and an entry a round."


class Round(NamedTuple):
    text: str
    opponent: int  # a line number; 0 for nobody
    sign: str
    by_default: bool
    colour: str  # "b", "w" or blank
    stones: int | None


class Line(NamedTuple):
    place: str  # in the file, for faults
    player: Player
    rank: int
    scores: list[Fraction]
    rounds: list[Round]
    pin: str


def read_line(text: str, id_: int, place: str) -> Line:
    data, _, pin = text.partition("|")
    words = clean_text(data).split()
    # Tied players may have no place, so the rank shows where the name ends.
    numbered = bool(words and _PLACE.fullmatch(words[0]))
    spots = [3, 2, *range(4, 8)] if numbered else range(1, 8)
    at = next((n for n in spots if n < len(words) and _RANK.fullmatch(words[n])), None)
    rank = None if at is None else read_rank(words[at])
    if at is None or rank is None:
        raise Unreadable(f"There is no rank such as 5k or 2d after the name. {_LAYOUT}")
    surname, *given = words[numbered and at > 2 : at]
    rest = words[at + 1 :]
    rounds = []
    while rest and (found := _ROUND.fullmatch(rest[-1])):
        opponent, sign, mark, colour, stones = found.groups()
        given_stones = int(stones) if stones else None
        rounds.append(
            Round(rest.pop(), int(opponent), sign, mark == "!", colour.lower(), given_stones)
        )
    if len(rounds) > MOST_ROUNDS:
        raise Unreadable(f"There are more than {MOST_ROUNDS} rounds, which is the limit.")
    for word in rest[2:]:
        if not _SCORE.fullmatch(word):
            raise Unreadable(f'"{word[:40]}" is neither a score nor a game such as 7+/w0.')
    scores = [Fraction(word.replace("½", ".5").replace(",", ".")) for word in rest[2:]]
    country, club = [*rest, "", ""][:2]
    player = fields.player_from(id_, surname, " ".join(given), rank, country, club)
    return Line(place, player, rank, scores, rounds[::-1], fields.pin_field(pin.strip()))
