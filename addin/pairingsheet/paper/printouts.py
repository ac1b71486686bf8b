"""What each thing that can be printed consists of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pairingsheet.event.games import Game
from pairingsheet.event.info import EventInfo
from pairingsheet.event.prizes import Prize
from pairingsheet.event.problems import Refused
from pairingsheet.event.sections import Section
from pairingsheet.event.wording import counted, listed
from pairingsheet.paper.parts import (
    Cards,
    Certificates,
    Draw,
    Forms,
    Listing,
    Part,
    Run,
    Slip,
    Slips,
    Wall,
)
from pairingsheet.paper.team_printouts import line_up_forms, match_sheets
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.ranking.standings import Standings
from pairingsheet.reports.bracket import trees_of
from pairingsheet.reports.card import card_table
from pairingsheet.reports.certificates import certificates_of
from pairingsheet.reports.clubs import club_tables
from pairingsheet.reports.divisions import division_tables
from pairingsheet.reports.entries import entries_table
from pairingsheet.reports.matches import board_tables
from pairingsheet.reports.names import alphabetical, komi_text, names_table
from pairingsheet.reports.pairings import games_table, pairings_table
from pairingsheet.reports.prizes import prizes_table
from pairingsheet.reports.schedule import schedule_tables
from pairingsheet.reports.school_teams import teams_tables
from pairingsheet.reports.seating import pod_tables, seats_one_by_one
from pairingsheet.reports.standings import crosstable, standings_table
from pairingsheet.rules.progress import is_settled, playoff_of, round_name, standings_of
from pairingsheet.systems.registry import system_of


@dataclass(frozen=True)
class _Order:
    sections: Sequence[Section]
    round: int | None
    stamps: Callable[[Section, int], str]
    prizes: Sequence[Prize]
    ends: datetime | None
    whole_event: Sequence[Section]  # `sections` can be just one of these

    def rounds(self) -> list[tuple[Section, int]]:
        """Return each section that has the round asked for, with that round."""
        asked = [(s, s.paired_rounds if self.round is None else self.round) for s in self.sections]
        return [(s, r) for s, r in asked if any(game.is_pairing for game in s.games_posted(r))]

    def standings(self) -> list[Standings]:
        """Return each section's standings after the round asked for, or after its newest."""
        return [
            standings_of(s, None if self.round is None else min(self.round, s.paired_rounds))
            for s in self.sections
        ]

    def ending(self, section: Section, round_: int) -> str:
        current = round_ == section.paired_rounds
        return f"Round ends at {self.ends:%H:%M}" if self.ends and current else ""


def printout(
    what: str,
    sections: Sequence[Section],
    round_: int | None,
    stamps: Callable[[Section, int], str],
    prizes: Sequence[Prize],
    ends: datetime | None,
    only: str | None = None,
) -> list[Part]:
    """Return the parts of a printout, for all sections or for `only` the one of this name.

    `round_` None is each section's newest. `ends` is when the newest round's time is up.
    """
    if what not in PRINTOUTS:
        raise Refused(f'"{what}" cannot be printed. Choose {listed(PRINTOUTS, "or")}.')
    whole_event = [section for section in sections if section.players]
    sections = [section for section in whole_event if only in (None, section.name)]
    if not sections:
        raise Refused("There is nothing to print yet. Type the players on the Roster.")
    newest = max(section.paired_rounds for section in sections)
    if round_ is not None and not 0 <= round_ <= newest:
        so_far = f"The newest is round {newest}." if newest else "Pair the first round."
        raise Refused(f"Round {round_} has not been paired. {so_far}")
    make, lacking = PRINTOUTS[what]
    parts = make(_Order(sections, round_, stamps, prizes, ends, whole_event))
    if not parts:
        raise Refused(lacking)
    return parts


def _pairings(order: _Order) -> list[Part]:
    parts: list[Part] = []
    for section, round_ in order.rounds():
        table = pairings_table(section, round_, order.stamps(section, round_))
        table = replace(table, title=f"Pairings: {table.title}")
        if section.settings.has_tables:  # names side by side would be too small for a wall
            columns, rows = seats_one_by_one(section, round_)
            table = replace(table, columns=columns, rows=rows)
        parts.append(Wall(table, order.ending(section, round_)))
    return parts


def _names(order: _Order) -> list[Part]:
    return [
        Wall(names_table(s, round_, order.stamps(s, round_)), order.ending(s, round_))
        for s, round_ in order.rounds()
    ]


def _clubs(order: _Order) -> list[Part]:
    rounds = order.rounds()
    tables = club_tables([(s, round_, order.stamps(s, round_)) for s, round_ in rounds])
    if not tables:
        return []
    names = dict.fromkeys(round_name(section, round_) for section, round_ in rounds)
    title = f"{' / '.join(names)} pairings by school or club"
    return [Cards(tables, title, order.ending(*rounds[0]))]


def _entries(order: _Order) -> list[Part]:
    tables = map(entries_table, order.sections)
    return [Wall(table, counted(len(table.rows), "player")) for table in tables if table.rows]


def _team_forms(order: _Order, make: Callable[[Section, int, str], Forms]) -> list[Part]:
    rounds = (pair for pair in order.rounds() if system_of(pair[0].settings).has_teams)
    every = (make(section, round_, order.stamps(section, round_)) for section, round_ in rounds)
    return [forms for forms in every if forms.forms]


def _board_scores(order: _Order) -> list[Part]:
    every = ((board_tables(s), _after(s)) for s in order.standings() if s.scores.section.members)
    return [Run(tables, "Board scores", aside) for tables, aside in every if tables]


def _slips(order: _Order) -> list[Part]:
    if sheets := _team_forms(order, match_sheets):
        return sheets
    every = (_slips_of(s, round_, order.stamps(s, round_)) for s, round_ in order.rounds())
    return [slips for slips in every if slips.slips]


def _slips_of(section: Section, round_: int, stamp: str) -> Slips:
    words, labels = system_of(section.settings).words, section.labels
    return Slips(
        round_name(section, round_) if section.settings.has_rounds else "Free play",
        [
            Slip(
                game.board,
                labels[game.first],
                labels[game.second],
                _terms(section, game),
                [labels[p] for p in game.others],
            )
            for game in section.games_posted(round_)
            if game.second is not None
        ],
        words.board,
        (words.first, words.second) if words.colours else ("", ""),
        *_asked_on_a_slip(section, round_),
        can_drop=system_of(section.settings).marks_drops
        or section.settings.result_form.counts_games,
        section=section.name,
        stamp=stamp,
    )


def _asked_on_a_slip(section: Section, round_: int) -> tuple[str, str]:
    """Return what is asked beside each name, and what under them."""
    settings = section.settings
    if settings.result_form.counts_games:
        return "Games won", "Drawn games"
    if settings.has_scores or settings.place_points:
        return "Score" if settings.has_scores else "Place", ""
    return "Winner", "" if section.is_playoff(round_) and not settings.has_tables else "Draw"


def _terms(section: Section, game: Game) -> str:
    if not system_of(section.settings).has_handicaps:
        return f"Best of {section.settings.best_of}" if section.settings.best_of > 1 else ""
    stones = counted(game.handicap, "stone") if game.handicap else "Even game"
    return f"{stones}, komi {komi_text(section, game)}"


def _standings(order: _Order) -> list[Part]:
    return [Listing(standings_table(s), _extent(s)) for s in order.standings()]


def _crosstables(order: _Order) -> list[Part]:
    return [Listing(crosstable(s), _extent(s)) for s in order.standings()]


def _extent(standings: Standings) -> str:
    rounds = standings.scores.rounds
    players = counted(
        len(standings.places), system_of(standings.scores.settings).words.player.lower()
    )
    return (
        f"{players}, {counted(rounds, 'round')}"
        if rounds and standings.scores.settings.has_rounds
        else players
    )


def _after(standings: Standings) -> str:
    rounds = standings.scores.rounds
    return f"After round {rounds}" if rounds and standings.scores.settings.has_rounds else ""


def _cards(order: _Order) -> list[Part]:
    parts: list[Part] = []
    for standings in order.standings():
        section = standings.scores.section
        if section.paired_rounds:
            scores = scores_after(section, section.paired_rounds)
            players = sorted(section.labels, key=lambda id_: alphabetical(section.labels[id_]))
            tables = [card_table(standings, player, scores) for player in players]
            parts.append(Cards(tables, aside=_after(standings)))
    return parts


def _certificates(order: _Order) -> list[Part]:
    whole_event = replace(order, sections=order.whole_event).standings()
    chosen = {section.name for section in order.sections}
    return [
        Certificates(
            certificates_of(standings, order.prizes, whole_event), _with_last_day(s), s.name
        )
        for standings in whole_event
        if (s := standings.scores.section).name in chosen
    ]


def _with_last_day(section: Section) -> EventInfo:
    last_game = max((game.date for game in section.games), default="")
    return replace(section.info, end_date=section.info.end_date or last_game)


def _brackets(order: _Order) -> list[Part]:
    sections = (s if order.round is None else s.before(order.round + 1) for s in order.sections)
    return [
        Draw(tree, "Playoff" if section.settings.rounds else "Bracket")
        for section in sections
        if (bracket := playoff_of(section))
        for tree in trees_of(section, bracket)
    ]


def _schedules(order: _Order) -> list[Part]:
    return [Run(tables, "Schedule") for s in order.sections if (tables := schedule_tables(s))]


def _pods(order: _Order) -> list[Part]:
    return [Wall(table, "Draft seating") for s in order.sections for table in pod_tables(s)]


def _divisions(order: _Order) -> list[Part]:
    return [Listing(table, _after(s)) for s in order.standings() for table in division_tables(s)]


def _prizes(order: _Order) -> list[Part]:
    if not order.prizes or not any(section.paired_rounds for section in order.sections):
        return []
    standings = order.standings()
    final = all(map(is_settled, standings))
    only = order.sections[0].name if order.sections != order.whole_event else None
    table = prizes_table(order.prizes, replace(order, sections=order.whole_event).standings(), only)
    table = replace(table, stamp="" if final else "PROVISIONAL")
    return [Listing(table, _after(standings[0]) if len(standings) == 1 else "")]


def _teams(order: _Order) -> list[Part]:
    standings = order.standings()
    after = {s.scores.section.name: _after(s) for s in standings}
    return [Listing(t, after.get(t.section, "")) for t in teams_tables(standings) if t.rows]


def _norms(order: _Order) -> list[Part]:
    from pairingsheet.reports.norms import norms_table

    parts: list[Part] = []
    for standings in order.standings():
        section = standings.scores.section
        section = section if order.round is None else section.before(order.round + 1)
        system = system_of(section.settings)
        if "trf" in system.exports and not system.has_teams:
            table = norms_table(section, section.info.country, system.schedule is not None)
            parts.append(Listing(table, _after(standings)))
    return parts


def _rounds(order: _Order) -> list[Part]:
    parts: list[Part] = []
    for section in order.sections:
        last = section.paired_rounds if order.round is None else order.round
        if not section.settings.has_rounds:
            parts += [Listing(games_table(section))] if section.games else []
            continue
        rounds = [r for r in range(1, min(last, section.paired_rounds) + 1) if section.games_of(r)]
        if rounds:
            tables = [pairings_table(section, r, order.stamps(section, r)) for r in rounds]
            parts.append(Run(tables, "Results by round"))
    return parts


def _record(order: _Order) -> list[Part]:
    chapters = _crosstables, _brackets, _prizes, _teams, _board_scores, _rounds
    return [part for chapter in chapters for part in chapter(order)]


_NO_ROUND = "There is no such round to print yet. Pair it first."
_NOBODY = "There are no players to list."

# How each is made, and what to say when there is none.
PRINTOUTS: dict[str, tuple[Callable[[_Order], list[Part]], str]] = {
    "pairings": (_pairings, _NO_ROUND),
    "names": (_names, _NO_ROUND),
    "clubs": (
        _clubs,
        "Pairings by club need a paired round, and a Club for players on the Roster.",
    ),
    "entries": (_entries, _NOBODY),
    "slips": (_slips, "There are no games to print slips for. Pair a round first."),
    "standings": (_standings, _NOBODY),
    "crosstable": (_crosstables, _NOBODY),
    "cards": (_cards, "Player cards can be printed once the first round is paired."),
    "certificates": (_certificates, _NOBODY),
    "bracket": (_brackets, "There is no bracket until the first round of a playoff is paired."),
    "schedule": (_schedules, "Only a round robin has a schedule of all its rounds in advance."),
    "pods": (_pods, "There are no pods yet. Press Make pods."),
    "groups": (_divisions, "This event has no pods, groups or age divisions."),
    "prizes": (_prizes, "A prize list needs prizes on the Prizes sheet, and a round played."),
    "teams": (_teams, "Team scores need a Roster column of teams, such as Club, named on Setup."),
    "norms": (_norms, "Title norms are worked out for chess between single players only."),
    "line-ups": (
        lambda order: _team_forms(order, line_up_forms),
        "Line-up forms are for a round of a team event. Pair it first.",
    ),
    "boards": (_board_scores, "Board scores are for a team event with its players on the Roster."),
    "record": (_record, _NOBODY),
}
