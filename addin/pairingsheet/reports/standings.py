"""The standings, with or without a cell for each round."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from pairingsheet.event.players import Player
from pairingsheet.event.results import Kind, Outcome
from pairingsheet.event.sections import Section
from pairingsheet.event.wording import counted, ordinal
from pairingsheet.ranking.figures import Figure, Values
from pairingsheet.ranking.scorecards import Entry, Side, scores_after
from pairingsheet.ranking.standings import Standings
from pairingsheet.reports.credentials import RATING, Filled, rank_column
from pairingsheet.reports.pairings import figure_column
from pairingsheet.reports.places import why_last
from pairingsheet.reports.tables import Column, Shown, Table, without_hidden
from pairingsheet.reports.wall import NUMBER, PLACE, for_readers
from pairingsheet.rules.progress import is_finished, open_games, round_name
from pairingsheet.systems.registry import system_of

POINTS = Column("Points", "score", strong=True)

_SCORES = {Outcome.WIN: "1", Outcome.DRAW: "½", Outcome.LOSS: "0", None: ""}
_SIGNS = {Outcome.WIN: "+", Outcome.DRAW: "=", Outcome.LOSS: "-", None: "?"}
_LETTERS = {Outcome.WIN: "W", Outcome.DRAW: "D", Outcome.LOSS: "L", None: ""}
_NO_GAME = {Kind.BYE: "bye", Kind.FULL_BYE: "full bye", Kind.HALF_BYE: "½ bye"}
_NO_GAME |= {Kind.EXCUSED: "exc.", Kind.CLUB_DUTY: "duty", Kind.LOSS: "loss"}
_KEYS = {
    "chess": "7w1: against No. 7, with White, won. + and - are forfeits.",
    "go": "7+/w2: against No. 7, won, with White, 2 stones. ! marks a game not played.",
    "team": "7w2½: against No. 7, with White on board 1, 2½ game points. + and - are forfeits.",
    "match": "7 W: against No. 7, won (L lost, D drawn). F marks a forfeit.",
    "table": "W 2, 7, 9: won (L lost, D drawn, or the place) at a table with Nos. 2, 7 and 9.",
}


def standings_table(standings: Standings) -> Table:
    """Return a row for each of `standings.places`, in that order."""
    return without_hidden(for_readers(_table(standings, [], ""), standings, [], ""))


def crosstable(standings: Standings) -> Table:
    """Return the standings with each game. An opponent's number is their row's."""
    return without_hidden(crosstable_for_sheet(standings))


def crosstable_for_sheet(standings: Standings) -> Table:
    games, key = _games(standings)
    table = _table(standings, games, key)
    return for_readers(table, standings, [column for column, _ in games], key)


def crosstable_for_csv(standings: Standings) -> Table:
    """Return all columns, in an order that other people's programs can rely on."""
    extras = [figure for figure in standings.scoring.extras(standings.scores) if figure.in_csv]
    standings = replace(standings, scoring=replace(standings.scoring, extras=lambda _: extras))
    return _table(standings, *_games(standings))


def _games(standings: Standings) -> tuple[list[Filled], str]:
    """Return the columns of games, and the note that explains their cells."""
    system = system_of(standings.scores.settings)
    rows = {place.player.id: number for number, place in enumerate(standings.places, 1)}
    if not standings.scores.settings.has_rounds:
        return [], ""
    if system.schedule and not standings.divided:
        who = system.words.player.lower()
        key = f"Each cell is the row's score against the {who} with that column's No."
        return _all_play_all(standings, rows), key
    notation = "table" if standings.scores.settings.has_tables else system.words.notation
    return _round_by_round(standings, rows), _KEYS[notation]


def standings_title(standings: Standings) -> str:
    section = standings.scores.section
    if is_finished(section, standings) and standings.scores.rounds >= section.settings.rounds:
        return "Final standings"
    playoff = section.playoff_has_begun
    round_ = section.paired_rounds if playoff else standings.scores.rounds
    if not round_:
        return "Starting list"
    if not section.settings.has_rounds:
        games = sum(game.has_result for game in section.games if game.round <= round_)
        return f"Standings after {counted(games, 'game')}"
    when = "during" if any(game.round == round_ for game in open_games(section)) else "after"
    name = round_name(section, round_).lower()
    if playoff and section.settings.double_knockout and not name.startswith("final"):
        return f"Standings {when} round {round_}"
    return f"Standings {when} {'the ' if playoff else ''}{name}"


def _table(standings: Standings, games: Sequence[Filled], key: str) -> Table:
    section = standings.scores.section
    rows = {place.player.id: number for number, place in enumerate(standings.places, 1)}
    filled: list[Filled] = [
        (Column(PLACE, "whole", strong=True), lambda p: standings.ranks[p.id] or None)
    ]
    if games:
        filled.append((Column(NUMBER, "whole", faint=True), lambda p: rows[p.id]))
    filled.append(
        (
            Column(system_of(section.settings).words.player, strong=True),
            lambda p: section.labels[p.id],
        )
    )
    scores, tie_breaks = _figures(standings)
    filled += [
        *_division(standings),
        *_about_players(section),
        *scores,
        *games,
        *tie_breaks,
        *_status(standings),
    ]
    cells = [[fill(place.player) for _, fill in filled] for place in standings.places]
    names = "; ".join(f"{f.code}: {f.name}" for f, _ in _shown(standings)[1:])
    notes = [note for note in (key if games else "", names and f"Tie-breaks. {names}.") if note]
    notes += filter(None, [standings.scoring.key, *_direct_encounters(standings)])
    notes += [why_last(standings, player) for player in sorted(_not_counted(standings))]
    blank = [
        figure.code
        for figure, values in zip(standings.order, standings.values, strict=True)
        if standings.scores.rounds and all(value is None for value in values.values())
    ]
    if blank:
        why = "a rating is missing. See Unrated rating on Setup"
        if system_of(section.settings).has_teams:
            why = "a match has no results by board, or a team has no rating"
        notes.append(f"{', '.join(blank)}: not used, as {why}.")
    columns = [column for column, _ in filled]
    return Table(standings_title(standings), columns, cells, section.name, notes=notes)


def _shown(standings: Standings) -> list[tuple[Figure, Values]]:
    ranked = zip(standings.order, standings.values, strict=True)
    return [
        (figure, values) for figure, values in ranked if not figure.rare or any(values.values())
    ]


def _division(standings: Standings) -> list[Filled]:
    divided = standings.divided
    if divided is None:
        return []
    name: Filled = Column(divided.heading, "code"), lambda p: divided.names[p.id]
    inside = Column(f"In {divided.heading.lower()}", "whole")
    return [name] if divided.apart else [name, (inside, lambda p: divided.ranks[p.id])]


def _about_players(section: Section) -> list[Filled]:
    system, players = system_of(section.settings), section.players
    about: list[Filled] = []
    if system.has_handicaps:
        about.append(rank_column(section))
    elif not system.ratings and any(player.rating is not None for player in players):
        about.append(RATING)
    if any(player.club for player in players):
        about.append((Column("Club", faint=True), lambda p: p.club))
    return about


def _figures(standings: Standings) -> tuple[list[Filled], list[Filled]]:
    """Return the columns of figures before the games, and those after them."""

    def filled(column: Column, values: Mapping[int, Shown]) -> Filled:
        return column, lambda player: values[player.id]

    scores = standings.scores
    ranked = [
        filled(
            figure_column(figure), {p: v or None for p, v in own.items()} if figure.rare else own
        )
        for figure, own in _shown(standings)
    ]
    before = [filled(replace(POINTS, shape=standings.scoring.points.shape), standings.points)]
    if standings.order[0] is not standings.scoring.points:
        before.insert(0, (replace(ranked[0][0], strong=True), ranked[0][1]))
    if not system_of(scores.settings).words.colours:
        before.append((Column("W-L-D", "code"), lambda p: _record(scores.cards[p.id].entries)))
    extras = [
        filled(replace(figure_column(figure), faint=True), figure.values(scores, ()))
        for figure in standings.scoring.extras(scores)
    ]
    return before, [*ranked[1:], *extras]


def _record(entries: Sequence[Entry]) -> str:
    unplayed = {Kind.BYE: Outcome.WIN, Kind.FULL_BYE: Outcome.WIN, Kind.LOSS: Outcome.LOSS}
    outcomes = [unplayed.get(entry.kind, entry.outcome) for entry in entries]
    return "-".join(str(outcomes.count(o)) for o in (Outcome.WIN, Outcome.LOSS, Outcome.DRAW))


def _not_counted(standings: Standings) -> Set[int]:
    return standings.scoring.not_counted(standings.scores)


def _status(standings: Standings) -> list[Filled]:
    """Return the Status column, once somebody has left, moved or never come."""
    section, missing = standings.scores.section, standings.last - _not_counted(standings)
    last = min(section.paired_rounds + 1, max(section.settings.rounds, 1))
    left = {p.id for p in section.players if p.last_round is not None and p.last_round < last}
    word = system_of(section.settings).words.left

    def status(player: Player) -> Shown:
        if player.section != section.name:
            return "moved"
        return word if player.id in left else "never came" if player.id in missing else None

    anybody = any(status(player) for player in section.players)
    return [(Column("Status", "code", faint=True), status)] if anybody else []


def _direct_encounters(standings: Standings, most: int = 3) -> list[str]:
    """Return notes on what direct encounter decided, since its figure tells a reader nothing."""
    notes: dict[str, None] = {}
    for figure, values in zip(standings.order, standings.values, strict=True):
        if figure.code.startswith(("DE", "EDE")) and figure.working:
            winners = (
                place.player.id for place in standings.places if values[place.player.id] == 1
            )
            for player, _ in zip(winners, range(most), strict=False):
                working = figure.working(standings.scores, player).rstrip(".")
                notes[f"Direct encounter: {working}."] = None
    return list(notes)


def _round_by_round(standings: Standings, rows: Mapping[int, int]) -> list[Filled]:
    section = standings.scores.section
    rounds, swiss = section.paired_rounds, section.settings.rounds
    scores = standings.scores
    cards = scores.cards if scores.rounds == rounds else scores_after(section, rounds).cards

    def column(round_: int) -> Filled:
        def cell(player: Player) -> Shown:
            entry = cards[player.id].entries[round_ - 1]
            if entry.opponent is None:
                return _NO_GAME.get(entry.kind, "–" if round_ <= swiss else None)
            if entry.seat:
                how = ordinal(entry.place) if entry.place else _LETTERS[entry.outcome]
                return (
                    f"{how} {', '.join(map(str, sorted(rows[p] for p in entry.opponents)))}".strip()
                )
            return _game_cell(entry, rows[entry.opponent], section)

        heading = f"P{round_ - swiss}" if 0 < swiss < round_ else f"R{round_}"
        return Column(heading, "code"), cell

    return [column(round_) for round_ in range(1, rounds + 1)]


def _game_cell(entry: Entry, opponent: int, section: Section) -> str:
    words = system_of(section.settings).words
    if words.notation == "team":
        from pairingsheet.reports.matches import match_cell

        return match_cell(entry, opponent, section)
    colour = (words.first if entry.side is Side.FIRST else words.second)[0].lower()
    outcome = None if entry.kind is Kind.ADJOURNED else entry.outcome
    forfeited = entry.kind is Kind.FORFEIT
    if words.notation == "go":
        return f"{opponent}{_SIGNS[outcome]}{'!' if forfeited else '/'}{colour}{entry.handicap}"
    if words.notation == "chess":
        return f"{opponent}{colour}{(_SIGNS if forfeited else _SCORES)[outcome]}"
    return f"{opponent} {_LETTERS[outcome]} {'F' if forfeited else entry.tally}".strip()


def _all_play_all(standings: Standings, rows: Mapping[int, int]) -> list[Filled]:
    marks: dict[tuple[int, int | None], list[str]] = {}
    for id_, card in standings.scores.cards.items():
        marks[id_, id_] = ["×"]
        for entry in card.entries:
            if entry.outcome and entry.kind is not Kind.ADJOURNED:
                mark = (_SIGNS if entry.kind is Kind.FORFEIT else _SCORES)[entry.outcome]
                mark = entry.tally if entry.played and entry.tally else mark
                marks.setdefault((id_, entry.opponent), []).append(mark)

    def column(opponent: int) -> Filled:
        heading = Column(str(rows[opponent]), "code")
        return heading, lambda player: " ".join(marks.get((player.id, opponent), ())) or None

    return [column(opponent) for opponent in rows]
