"""The lines that describe the event: its name, system, rounds, colours and tie-breaks."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from pairingsheet.event.faults import Unreadable
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.settings import Settings
from pairingsheet.exchange.trf.lines import Line, Records, iso_date, round_number
from pairingsheet.exchange.trf.player_lines import CELL_WIDTH, PlayerLine

Colour = Literal["lot", "white", "black"]

_TEAM_RECORDS = ("013", "300", "310", "320", "330", "352", "362", "801", "802")
_COLOURS: dict[str, Colour] = {"W": "white", "B": "black", "WHITE": "white", "BLACK": "black"}
_XXC_COLOURS: dict[str, Colour] = {"white1": "white", "black1": "black"}


def refuse_what_cannot_be_run(records: Records) -> None:
    kinds = records.lines("092", "192")
    teams = [line for line in records.lines(*_TEAM_RECORDS) if line.value]
    teams += [line for line in kinds if re.search("(?<![A-Z])TEAM", line.value.upper())]
    if teams:
        records.fault(teams[0], "This is a team event. pairingsheet runs individual events only.")
        records.refuse_if_faulty()
    for line in records.lines("192"):
        if line.value and not re.search("DUTCH|ROUNDROBIN|(?<!DOUBLE)SWISS", _letters(line.value)):
            records.fault(
                line,
                f"pairingsheet cannot pair by {line.value[:40]}. To go on by the Dutch system, "
                'change the line to "192 FIDE_DUTCH".',
            )
    for line in records.lines("299"):
        records.fault(
            line,
            "pairingsheet cannot score bonus, penalty or other unusual points (record 299). "
            "To do without them, delete this line and correct the scores.",
        )


def is_all_play_all(records: Records) -> bool:
    return bool(re.search("ROUNDROBIN|BERGER|ALLPLAYALL", _kind(records)))


def stated_cycles(records: Records) -> int:
    repeated = re.search("ROBING([0-9])", _kind(records))
    return int(repeated[1]) if repeated else 2 if "DOUBLE" in _kind(records) else 1


def stated_rounds(records: Records) -> int:
    """0 where the file does not say."""

    def read(line: Line) -> int:
        return 0 if line.value == "0" else round_number(line.value, "The number of rounds")

    return max(records.each(read, "142", "XXR"), default=0)


def numbers_follow_lines(records: Records) -> bool:
    return any("rank" in line.value.lower().split() for line in records.lines("XXC"))


def read_headers(records: Records, rows: Mapping[int, PlayerLine]) -> Settings:
    all_play_all = is_all_play_all(records)
    accelerated = "BAKU" in _kind(records) and not records.lines("250", "XXA")
    colours = [colour for colour in records.each(_colour, "152", "XXC") if colour != "lot"]
    first_day, last_day = records.value("042"), records.value("052")
    return Settings(
        name=records.value("012"),
        place=records.value("022"),
        country=records.value("032"),
        date=iso_date(first_day) or first_day,
        end_date=iso_date(last_day) or last_day,
        chief_arbiter=records.value("102"),
        deputy_arbiters=tuple(records.each(lambda line: line.value, "112")),
        time_control=records.value("122") or records.value("222"),
        round_dates=next(records.each(_round_dates, "132"), ()),
        system="round-robin" if all_play_all else "dutch",
        acceleration="baku" if accelerated else "none",
        first_colour=colours[0] if colours else "lot" if all_play_all else _colour_shown(rows),
        tie_breaks=_tie_breaks(records.value("212") or records.value("202"), all_play_all),
    )


def _kind(records: Records) -> str:
    return _letters(records.value("192") or records.value("092"))


def _letters(text: str) -> str:
    return re.sub("[^A-Z0-9]", "", text.upper())


def _colour(line: Line) -> Colour:
    if line.code == "152":
        if line.value.upper() not in _COLOURS:
            raise Unreadable(f'The initial colour should be W or B, but is "{line.value[:20]}".')
        return _COLOURS[line.value.upper()]
    words = line.value.lower().split()
    if not set(words) <= {"rank", *_XXC_COLOURS}:
        raise Unreadable("XXC should be followed by white1, black1 or rank.")
    return next((_XXC_COLOURS[word] for word in words if word in _XXC_COLOURS), "lot")


def _colour_shown(rows: Mapping[int, PlayerLine]) -> Colour:
    """Odd players of round 1 have the initial colour (C.04.3 art. 5.2.5)."""
    cells = [row.cell(1) for row in sorted(rows.values(), key=lambda row: row.player.number or 0)]
    paired = [cell for cell in cells if cell.opponent or cell.mark == "U"]
    for place, cell in enumerate(paired, 1):
        if cell.colour and cell.opponent:
            return "white" if (cell.colour == "W") == (place % 2 == 1) else "black"
    return "lot"


def _round_dates(line: Line) -> tuple[str, ...]:
    if line.columns(4, 89):  # not in the rounds' columns
        written = line.value.split()
    else:
        starts = range(90, len(line.text) + 1, CELL_WIDTH)
        written = [line.columns(start, start + CELL_WIDTH - 1) for start in starts]
    return tuple(_round_date(text) for text in written[:MOST_ROUNDS])


def _round_date(text: str) -> str:
    if re.fullmatch("[0-9]{2}/[0-9]{2}/[0-9]{2}", text):
        return iso_date(("19" if text >= "70" else "20") + text) or text
    return iso_date(text) or text


def _tie_breaks(text: str, all_play_all: bool) -> tuple[str, ...]:
    """The codes that we know, without `PTS` and without any edition, such as `/V2026`."""
    if not text:
        return ()
    from pairingsheet.ranking.fide import ROUND_ROBIN, SWISS

    scoring = ROUND_ROBIN if all_play_all else SWISS
    codes = []
    for code in re.split("[,; ]+", re.sub("(?i)/V[0-9]+", "", text)):
        with suppress(Unreadable):
            codes.append(scoring.tie_break(code).code)
    return tuple(codes)
