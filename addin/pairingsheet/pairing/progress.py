"""How far an event has come: its sections, their standings and their playoffs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, groupby

from pairingsheet.event.events import Event
from pairingsheet.event.games import Game
from pairingsheet.event.players import Player
from pairingsheet.event.results import Outcome
from pairingsheet.event.sections import Section
from pairingsheet.pairing.bracket import Bracket, bracket_of
from pairingsheet.pairing.systems import system_of
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.ranking.standings import Standings, places_of, rank_players


def sections_of(event: Event) -> list[Section]:
    """In the order in which the Roster first names them; always at least one."""
    names = [p.section for p in event.players] + [game.section for game in event.games]
    return [_section(event, name) for name in dict.fromkeys(names) or [""]]


def _section(event: Event, name: str) -> Section:
    games = tuple(game for game in event.games if game.section == name)
    section = Section(event.settings, _players_of(event, name, games), games, event.wishes, name)
    system = system_of(event.settings)
    own = {key.casefold(): rounds for key, rounds in event.settings.section_rounds}
    rounds = own.get(name.casefold(), event.settings.rounds)
    if system.rounds_are_limited:
        most = system.usual_rounds(section)
        rounds = min(rounds or most, most)
    elif not rounds:
        rounds = max(system.usual_rounds(section), section.paired_rounds)
    return replace(section, settings=replace(event.settings, rounds=rounds))


def _players_of(event: Event, name: str, games: Sequence[Game]) -> tuple[Player, ...]:
    """The section's own players, and those who played in it and then moved to another."""
    rounds: dict[int, list[int]] = {}
    for game in games:
        for player in game.players:
            rounds.setdefault(player, []).append(game.round)
    taken = {player.number for player in event.players if player.section == name}
    vacant = (number for number in count(1) if number not in taken)
    players = []
    for p in event.players:
        if p.section == name:
            if p.last_round != 0 or p.id in rounds:  # leaving before round 1 removes a player
                players.append(p)
        elif p.id in rounds:
            first, last = min(rounds[p.id]), max(rounds[p.id])
            number = next(vacant) if any(taken) else None
            players.append(
                replace(p, first_round=first, last_round=last, number=number, playoff_seed=None)
            )
    return tuple(players)


def open_games(section: Section) -> list[Game]:
    """Games that still need a result, adjourned ones included."""
    return [game for game in section.games if game.result.is_open]


def standings_before_playoff(section: Section, rounds: int | None = None) -> Standings:
    """After `rounds` rounds, or else after the newest round in which a game has a result."""
    last = section.scored_rounds if rounds is None else min(rounds, section.settings.rounds)
    return rank_players(scores_after(section, last), system_of(section.settings).scoring)


def standings_of(section: Section, rounds: int | None = None) -> Standings:
    """The official standings: places follow the bracket once a playoff has begun."""
    if rounds is not None:
        section = section.before(rounds + 1)
    standings = standings_before_playoff(section, rounds)
    bracket = playoff_of(section, standings)
    if bracket is None:
        return standings
    top = bracket.places()
    if not section.settings.rounds:  # a plain knockout: its games are all there is to count
        scores = scores_after(section, section.paired_rounds)
        standings = rank_players(scores, standings.scoring)
    seeded = set(bracket.seeds)
    others = (place for place in standings.places if place.player.id not in seeded)
    rest = [[p.player.id for p in level] for _, level in groupby(others, lambda p: p.rank)]
    return replace(standings, places=places_of([*top, *rest], section.by_id))


def playoff_of(section: Section, standings: Standings | None = None) -> Bracket | None:
    """The bracket, once its first round has been paired."""
    games = [g for g in section.games if g.round > section.settings.rounds and g.second]
    if not games:
        return None
    stored = sorted((p.playoff_seed, p.id) for p in section.players if p.playoff_seed)
    if len(stored) > 1:
        return bracket_for(section, [id_ for _, id_ in stored])
    standings = standings or standings_before_playoff(section)
    playing = {player for game in games for player in game.players}
    cut = qualifiers(standings)
    resting = [id_ for id_ in cut if id_ not in playing][: max(len(cut) - len(playing), 0)]
    chosen = playing.union(resting)
    return bracket_for(section, [p.player.id for p in standings.places if p.player.id in chosen])


def bracket_for(section: Section, seeds: Sequence[int]) -> Bracket:
    rounds = section.settings.rounds

    def withdrawn(id_: int, round_: int) -> bool:
        last = section.by_id[id_].last_round
        return last is not None and _first_round_out(section) <= last < round_

    games = [game for game in section.games if game.round > rounds and game.second]
    third_place = section.settings.third_place
    return bracket_of(seeds, games, rounds + 1, third_place=third_place, withdrawn=withdrawn)


def _first_round_out(section: Section) -> int:
    """A list that gives everybody a last round speaks only of the rounds before the playoff."""
    somebody_stays = any(player.last_round is None for player in section.players)
    return 0 if somebody_stays else section.settings.rounds + 1


def contenders(standings: Standings) -> list[int]:
    """Those who are still there for a playoff, in the order of the standings."""
    section = standings.scores.section
    rounds = section.settings.rounds
    needed = rounds if _first_round_out(section) else rounds + 1
    check_in = any(player.checked_in for player in section.players)
    return [
        player.id
        for player in (place.player for place in standings.places)
        if player.is_entered_for(max(needed, 1))
        and player.first_round <= max(rounds, 1)
        and (player.checked_in or not check_in)
    ]


def qualifiers(standings: Standings) -> list[int]:
    """Who goes into the playoff, best first; nobody if that would be fewer than two."""
    staying = contenders(standings)
    match standings.scores.settings.playoff:
        case "none":
            chosen = []
        case "all":
            chosen = staying
        case "undefeated":
            outcomes = {i: {e.outcome for e in standings.scores.cards[i].entries} for i in staying}
            chosen = [i for i in staying if Outcome.LOSS not in outcomes[i] and any(outcomes[i])]
        case "official":
            from pairingsheet.pairing.cards import official_cut

            chosen = staying[: official_cut(len(standings.places))]
        case size:
            chosen = staying[:size]
    return chosen if len(chosen) > 1 else []


def is_finished(section: Section, standings: Standings | None = None) -> bool:
    """Whether every round, and any playoff, has all its results."""
    if section.paired_rounds < max(section.settings.rounds, 1) or open_games(section):
        return False
    if section.paired_rounds > section.settings.rounds:
        bracket = playoff_of(section)
        return bracket is None or bracket.is_over
    if section.settings.playoff == "none":
        return True
    return not qualifiers(standings or standings_before_playoff(section))


def round_name(section: Section, round_: int) -> str:
    """`Round 3`, or `Semi-finals` in the playoff."""
    bracket = playoff_of(section) if round_ > section.settings.rounds else None
    stages = [stage.name for stage in bracket.stages if stage.round == round_] if bracket else []
    return stages[0] if stages else f"Round {round_}"
