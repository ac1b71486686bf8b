"""US Chess's members in a dBASE file. Its fields go by one of two sets of names."""

import re
from typing import IO

from pairingsheet.event.problems import Unreadable
from pairingsheet.event.us_chess_options import RATED_GAMES, STATE, US_CHESS_ID
from pairingsheet.exchange.dbase import read_dbase
from pairingsheet.exchange.rating_lists.entries import (
    RatingList,
    Wanted,
    decode_field,
    entry,
    positive_number,
)

FIELD_NAMES = {
    "id": ("MEM_ID", "R_MEM_ID"),
    "name": ("MEM_NAME", "R_MEM_NAME"),
    "state": ("STATE", "R_STATE"),
    "standard": ("R_LPB_RAT", "R_RATING1"),
    "rapid": ("Q_LPB_RAT", "R_RATING2"),
    "blitz": ("B_LPB_RAT",),
}
_RATING = re.compile(r"(\d*)\*?(?:/(\d+))?")  # 1210/12 rests on 12 games
_NOWHERE = slice(0)


def read_us_chess_list(file: IO[bytes], wanted: Wanted) -> RatingList:
    fields, records = read_dbase(file)

    def where(meaning: str) -> slice:
        return next((fields[name] for name in FIELD_NAMES[meaning] if name in fields), _NOWHERE)

    id_at, name_at = where("id"), where("name")
    if _NOWHERE in (id_at, name_at):
        raise Unreadable("This dBASE file is not a US Chess list: it has no MEM_ID and MEM_NAME.")
    ratings_at = where(wanted.speed), where("standard")
    ids, found = wanted.ids(US_CHESS_ID), []
    for record in records:
        if record[id_at].strip().lstrip(b"0") in ids or wanted.has_name(record[name_at]):
            own, regular = (_rating(decode_field(record[at])) for at in ratings_at)
            rating, games = own if own[0] else regular
            cells = {"Rating": rating, RATED_GAMES: games}
            cells[STATE] = decode_field(record[where("state")])
            remark = "These have only a regular rating" if rating and not own[0] else ""
            found.append(
                entry(decode_field(record[id_at]), decode_field(record[name_at]), cells, remark)
            )
    return RatingList("the US Chess list", US_CHESS_ID, found)


def _rating(text: str) -> tuple[str, str]:
    found = _RATING.match(text)
    return (positive_number(found[1]), positive_number(found[2] or "")) if found else ("", "")
