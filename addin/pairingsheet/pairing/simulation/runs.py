"""One event played to its end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pairingsheet.event.faults import Refused
from pairingsheet.event.games import Game
from pairingsheet.event.lots import lot
from pairingsheet.event.sections import Section
from pairingsheet.pairing.next_round import absences, entrants_of, make_round, playoff_round
from pairingsheet.pairing.progress import (
    bracket_for,
    playoff_of,
    qualifiers,
    standings_before_playoff,
    standings_of,
)
from pairingsheet.pairing.rounds import NoLegalRound
from pairingsheet.pairing.simulation.formats import Format, afresh
from pairingsheet.pairing.simulation.skills import Skills, decided, true_skills
from pairingsheet.pairing.systems import system_of
from pairingsheet.ranking.standings import Standings


@dataclass(frozen=True)
class Run:
    section: Section  # with all its games
    skills: Skills
    standings: Standings
    cut: Sequence[int]  # who reached the playoff; the leaders, where none was needed
    ended_early: bool  # a round could not be paired, so the playoff came at once

    @property
    def winners(self) -> list[int]:
        return _leaders(self.standings)


def one_run(section: Section, format_: Format | None = None, number: int = 0) -> Run:
    """The event from its start, as the section has it or in another format."""
    settings = section.settings
    own = Format(settings.system, settings.pairing_method, settings.rounds)
    check_field(section)
    return play_out(afresh(section, format_ or own), true_skills(section), number)


def check_field(section: Section) -> None:
    if len(section.players) < 2:
        raise Refused("A simulation needs at least two players. Add them to the Roster.")


def play_out(section: Section, skills: Skills, number: int) -> Run:
    """Results so far stand. Each `number` has its own lots, for pairings and results alike."""
    settings = replace(section.settings, seed=lot(section.settings.seed, "run", number))
    games = (decided(g, skills, settings) if g.result.is_open else g for g in section.games)
    section = _numbered(replace(section, settings=settings, games=tuple(games)))
    for round_ in range(section.paired_rounds + 1, settings.rounds + 1):
        try:
            section = _with_round(section, round_, skills)
        except NoLegalRound:
            section = replace(section.before(round_), settings=replace(settings, rounds=round_ - 1))
            break
    ended_early = section.settings.rounds < settings.rounds
    standings = standings_before_playoff(section)
    begun = playoff_of(section, standings)
    seeds = begun.seeds if begun else qualifiers(standings)
    if seeds:
        section = _with_playoff(section, seeds, skills)
        standings = standings_of(section)
    return Run(section, skills, standings, seeds or _leaders(standings), ended_early)


def _leaders(standings: Standings) -> list[int]:
    return [place.player.id for place in standings.places if place.rank == 1]


def _numbered(section: Section) -> Section:
    numbering = system_of(section.settings).numbers
    if numbering is None:
        return section
    numbers = numbering(section)
    return replace(
        section, players=tuple(replace(p, number=numbers[p.id]) for p in section.players)
    )


def _with_round(section: Section, round_: int, skills: Skills) -> Section:
    booked = section.games_of(round_)
    away = {game.first for game in booked}
    entrants = [id_ for id_ in entrants_of(section, round_) if id_ not in away]
    games = make_round(section, round_, entrants).games
    return _with_games(section, [*games, *absences(section, round_, [*games, *booked])], skills)


def _with_playoff(section: Section, seeds: Sequence[int], skills: Skills) -> Section:
    seed = {id_: number for number, id_ in enumerate(seeds, 1)}
    players = (replace(p, playoff_seed=seed[p.id]) if p.id in seed else p for p in section.players)
    section = replace(section, players=tuple(players))
    while stage := (bracket := bracket_for(section, seeds)).current:
        # A drawn playoff game is played again.
        drawn = [match.game for match in stage.matches if match.lacks_winner]
        if drawn:
            section = replace(section, games=tuple(g for g in section.games if g not in drawn))
            continue
        waiting = {id_ for match in bracket.to_pair() for id_ in match.players}
        games = playoff_round(section, bracket, stage.round).games
        section = _with_games(section, (game for game in games if game.first in waiting), skills)
    return section


def _with_games(section: Section, games: Iterable[Game], skills: Skills) -> Section:
    played = (decided(g, skills, section.settings) if g.result.is_open else g for g in games)
    return replace(section, games=(*section.games, *played))
