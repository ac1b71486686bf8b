"""What gacrux, FIDE's checker, makes of a team event that we have written as TRF."""

import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker
from gacrux.tiebreakchecker import tiebreakchecker

from pairingsheet.event.team_options import TeamOptions
from pairingsheet.exchange.trf.teams.writing import team_trf_text
from pairingsheet.ranking.matches.codes import ROUND_ROBIN, SWISS
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.ranking.standings import rank_players

# fmt: off
FOR_ALL = (
    "MPvGP", "SB:MP", "SB:GP/C1", "EMMSB", "EMGSB/C1", "EGMSB/C1", "EGGSB/C1", "EMGSB/C2", "BC",
    "WIN", "WIN:MP", "WIN:GP", "WON:MP", "WON:GP", "PS", "PS:GP", "BPG:MP", "BWG:MP",
)
FOR_A_SWISS = (
    "BH", "BH:MP/C1", "BH:GP/C2", "BH:GP/M1", "AOB:MP", "EMGSB/C1/P", "SSSC/K4", "REP:MP",
    "FB:MP",  # last, because in gacrux its drawn last round stays for the codes after it
)
# fmt: on
RANKINGS = (("EDEBT", "BBE"), ("EDEB", "TBR"))


def _answer(program, text, *arguments):
    with TemporaryDirectory() as folder:
        event, answer = Path(folder, "event.trf"), Path(folder, "answer.txt")
        event.write_bytes(text.encode())
        command = ["gacrux", "-i", event, "-o", answer, "-dT", *arguments]
        with patch.object(sys, "argv", list(map(str, command))):
            program().common_main()
        return answer.read_text().strip().splitlines()


def gacrux_matches(text, round_):
    """Return White's and Black's numbers in match order; none if no round is legal."""
    count, *lines = _answer(pairingchecker, text, "-p", "-n", round_)
    assert int(count) == len(lines)
    return [tuple(map(int, line.split())) for line in lines]


def gacrux_team_standings(text, codes, rounds, *, all_play_all=False):
    """Return by team number its rank, and the value of each code. The first is MPTS or GPTS."""
    kind = "-p" if all_play_all else "-s"
    editions = (f"{code}/V2026" for code in codes[1:])
    heading, *lines = _answer(
        tiebreakchecker, text, kind, "-n", rounds, "-r", "-t", codes[0], *editions
    )
    assert heading.startswith("Rank"), heading
    return {
        int(number): (int(rank), [Fraction(value) for value in values])
        for rank, number, *values in (line.split("\t") for line in lines)
    }


def differences_in_standings(section, *, all_play_all=False):
    """Return a line for each tie-break, and each list of them, on which we and gacrux differ."""
    text = team_trf_text(section, {}, all_play_all=all_play_all)
    scoring, rounds = ROUND_ROBIN if all_play_all else SWISS, section.paired_rounds
    both = ["MPTS", "GPTS"][
        :: -1 if section.settings.options_of(TeamOptions).game_points_first else 1
    ]
    codes = [*both, *FOR_ALL, *([] if all_play_all else FOR_A_SWISS)]
    theirs = gacrux_team_standings(text, codes, rounds, all_play_all=all_play_all)
    scores, found = scores_after(section, rounds), []
    for at, code in enumerate(codes):
        ours = scoring.tie_break(code).values(scores, ())
        if teams := [t for t in ours if (ours[t] or 0) != theirs[t][1][at]]:
            found.append(f"{code} of teams {teams}")
    for codes in RANKINGS:
        theirs = gacrux_team_standings(text, [*both, *codes], rounds, all_play_all=all_play_all)
        listed = replace(section, settings=section.settings._replace(tie_breaks=(both[1], *codes)))
        ours = rank_players(scores_after(listed, rounds), scoring).ranks
        if teams := [team for team in ours if ours[team] != theirs[team][0]]:
            found.append(f"places by {' '.join(codes)} of teams {teams}")
    return found
