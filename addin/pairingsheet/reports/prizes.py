"""The prize list and the team scores."""

from collections.abc import Sequence
from fractions import Fraction

from pairingsheet.event.prizes import Prize
from pairingsheet.event.wording import counted, listed, number_text, ordinal
from pairingsheet.ranking.prizes import Award, PrizeGiving, give_prizes
from pairingsheet.ranking.standings import Standings
from pairingsheet.ranking.teams import rank_teams
from pairingsheet.reports.tables import Column, Shown, Table

_MOST_NAMED = 3  # of the prizes in one pool


def prizes_table(prizes: Sequence[Prize], standings_by_section: Sequence[Standings]) -> Table:
    givings = give_prizes(prizes, standings_by_section)
    columns = [
        Column("Section"),
        Column("Place", "whole"),
        Column("Player", strong=True),
        Column("Points", "score"),
        Column("Prize"),
        Column("Amount", "decimal", strong=True),
    ]
    rows = [_award_row(giving, award) for giving in givings for award in giving.awards]
    start = 0 if len(givings) > 1 else 1
    stop = None if any(prize.amount for prize in prizes) else -1
    section = standings_by_section[0].scores.section.name if len(givings) == 1 else ""
    rows = [row[start:stop] for row in rows]
    return Table("Prizes", columns[start:stop], rows, section, notes=_notes(givings))


def _award_row(giving: PrizeGiving, award: Award) -> list[Shown]:
    section, player = giving.standings.scores.section, award.place.player
    names = [prize.name for prize in award.prizes]
    if len(names) > _MOST_NAMED:
        names[2:] = [f"{len(names) - 2} more"]
    prize = " + ".join(names) + (f", shared by {award.shared_by}" if award.shared_by > 1 else "")
    # Rounded down, the shares never come to more than the prize fund.
    amount = award.amount and Fraction(int(award.amount * 100), 100)
    points = giving.standings.points[player.id]
    return [section.name, award.place.rank, section.labels[player.id], points, prize, amount]


def _notes(givings: Sequence[PrizeGiving]) -> list[str]:
    awards = [award for giving in givings for award in giving.awards]
    notes = ["One prize a player."]
    if any(award.shared_by > 1 for award in awards):
        notes[0] += " Players with equal scores share their money, rounded down to the cent."
    for award in awards:
        if award.level_with:
            names = listed(player.name for player in (award.place.player, *award.level_with))
            notes.append(
                f"Not settled: {names} are level on everything for {award.prizes[0].name}. "
                "Decide it with Tie order on the Roster."
            )
    unclaimed = [p.name for p in givings[0].unclaimed if all(p in g.unclaimed for g in givings)]
    if unclaimed:
        notes.append(f"Nobody is left who qualifies for: {listed(unclaimed)}.")
    return notes


def teams_table(standings: Standings) -> Table:
    section = standings.scores.section
    size = section.settings.team_size
    teams = rank_teams(standings)
    most = max((len(team.counting) for team in teams), default=0)
    rows: list[list[Shown]] = []
    for team in teams:
        players = [
            f"{section.labels[id_]} ({number_text(standings.points[id_] or 0)})"
            for id_ in (place.player.id for place in team.counting)
        ]
        rows.append([team.rank, team.name, team.points, *players, *[None] * (most - len(players))])
    columns = [
        Column("Place", "whole"),
        Column(section.settings.team_column, strong=True),
        Column("Points", "score", strong=True),
        *(Column(f"{ordinal(n + 1)} player") for n in range(most)),
    ]
    note = (
        f"The points of each team's best {counted(size, 'player')} count. "
        "On equal points, the team with the best-placed player is ahead."
    )
    return Table("Team scores", columns, rows, section.name, notes=[note])
