"""What follows from a changed Roster: late entries, moves, drops and new pairing numbers."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from pairingsheet.actions.ledger import Ledger
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.log import What
from pairingsheet.event.players import Player
from pairingsheet.event.results import Kind
from pairingsheet.event.sections import Section
from pairingsheet.event.wording import listed
from pairingsheet.pairing.next_round import missed_rounds
from pairingsheet.pairing.progress import open_games
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_of
from pairingsheet.sheets.cells import read_bookings
from pairingsheet.sheets.past import read_past_players, with_what_is_known
from pairingsheet.sheets.roster_columns import NAME, logged_cells

NUMBERS_FIXED_FROM_ROUND = 4  # C.04.2 2.3

Cells = Mapping[str, str]


def take_in_roster(ledger: Ledger) -> None:
    memory = ledger.contents.memory
    if not memory.known:
        return
    for heading, doubt in ledger.contents.roster.doubts:
        ledger.desk.insist(f"sorted {heading}", f"{doubt} Or is the Roster right as it is?")
    _take_in_drop_marks(ledger)
    here = {player.id for player in ledger.event.players}
    for id_, cells in memory.players.items():
        if id_ not in here and memory.games:
            ledger.record(What.ROSTER, f"{cells.get(NAME)} was removed.")
    known = [p for p in ledger.event.players if p.id in memory.players]
    follow_changes(ledger, known, memory.players)
    new = [p for p in ledger.event.players if p.id not in memory.players]
    if new:
        admit(ledger, new, under_way=bool(memory.games))


def _take_in_drop_marks(ledger: Ledger) -> None:
    """A mark on Results and Last round on the Roster say the same; the one changed counts."""
    seen, players = ledger.contents.memory.players, {p.id: p for p in ledger.event.players}
    rows = {(p, g.round) for g in ledger.contents.memory.games for p in (g.first, g.second)}
    for (id_, round_), marked in ledger.contents.drop_marks.items():
        was_marked = seen.get(id_, {}).get("Last round") == str(round_) and (id_, round_) in rows
        if marked and not was_marked:
            players[id_] = replace(players[id_], last_round=round_)
        elif was_marked and not marked and players[id_].last_round == round_:
            players[id_] = replace(players[id_], last_round=None)
    ledger.change_players(players.values())


def follow_changes(ledger: Ledger, players: Sequence[Player], before: Mapping[int, Cells]) -> None:
    """`players` are as they are now, and in the event; `before` has their former cells."""
    changed = []
    for player in players if ledger.started else ():
        old, new = before[player.id], logged_cells(player)
        headings = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        for heading in headings:
            was, now = old.get(heading, ""), new.get(heading, "")
            ledger.record(
                What.ROSTER, f"{player.name}: {heading}", player.section, old=was, new=now
            )
        if "Byes" in headings:
            _release_cancelled_bye(ledger, player, read_bookings(old.get("Byes")))
        if headings:
            changed.append(_consequences(ledger, player, headings))
    ledger.change_players(changed)
    stay_until_last_game(ledger)
    if changed:
        _fill_missed_rounds(ledger)


def _release_cancelled_bye(ledger: Ledger, player: Player, booked_before: Container[int]) -> None:
    """While its round is still being played, so that Repair round can find the player a game."""
    section = ledger.section(player.section)
    round_ = section.paired_rounds
    if round_ in booked_before and round_ not in player.booked and open_games(section):
        rows = [g for g in section.games_of(round_) if g.is_pairing or g.first != player.id]
        ledger.put_round(section, round_, rows)


def _consequences(ledger: Ledger, player: Player, headings: Sequence[str]) -> Player:
    section = ledger.section(player.section)
    own = [game for game in ledger.event.games if player.id in game.players]
    if "Section" in headings and not any(game.section == section.name for game in own[-1:]):
        reason = "they are in a playoff bracket" if player.playoff_seed else ""
        if reason := reason or (_no_room(section, {player.id}) if section.paired_rounds else ""):
            place = ledger.contents.roster.place(player.id, "Section")
            raise Refused(Fault(place, f"{player.name} cannot move to {section.name}: {reason}."))
        first = max([section.paired_rounds, *(game.round for game in own)]) + 1
        ledger.notes.append(
            f"{player.name} plays in {section.name} from round {first}. "
            "The games so far stay where they were played."
        )
        return replace(player, first_round=first, number=None)
    by_rating = system_of(section.settings).has(Topic.DUTCH) and "No." not in headings
    early = section.paired_rounds < NUMBERS_FIXED_FROM_ROUND
    if by_rating and early and {"Rating", "Title"} & set(headings):
        return replace(player, number=None)
    return player


def stay_until_last_game(ledger: Ledger) -> None:
    """Somebody who withdrew during a round and then finished their game did take part in it."""
    leaving = {p.id: p for p in ledger.event.players if p.last_round is not None}
    ledger.change_players(
        replace(leaving[id_], last_round=game.round)
        for game in (ledger.event.games if leaving else ())
        if game.result.kind is Kind.PLAYED and game.round <= ledger.event.settings.rounds
        for id_ in game.players
        if id_ in leaving and leaving[id_].last_round == game.round - 1
    )


def admit(ledger: Ledger, players: Sequence[Player], under_way: bool) -> None:
    """Take in new players, who are already in the event. Those who may not join are shut out."""
    playing = {player for game in ledger.event.games for player in game.players}
    admitted, refused, late = [], set(), []
    newcomers = {player.id for player in players}
    for player in with_what_is_known(players, read_past_players(ledger.desk.book)):
        section = ledger.section(player.section)
        if under_way and section.paired_rounds and player.id not in playing:
            if reason := _why_not(section, newcomers):
                place = ledger.contents.roster.place(player.id)
                advice = " Otherwise delete the row." if place else ""
                ledger.shut_out.append(Fault(place, f"{player.name} {reason}{advice}"))
                refused.add(player.id)
                continue
            player = replace(player, first_round=max(player.first_round, section.paired_rounds + 1))
            late.append(f"{player.name} (from round {player.first_round})")
        if under_way:
            ledger.record(What.ROSTER, f"{player.name} was added.", player.section)
        admitted.append(player)
    ledger.change_players(admitted)
    staying = tuple(player for player in ledger.event.players if player.id not in refused)
    ledger.event = replace(ledger.event, players=staying)
    if late:
        _fill_missed_rounds(ledger)
        ledger.notes.append(f"Late entry: {listed(late)}.")


def _why_not(section: Section, newcomers: set[int]) -> str:
    if reason := _no_room(section, newcomers):
        return f"cannot join: {reason}."
    if not section.settings.late_entries:
        return (
            "is not in the event: the roster closed when play started. "
            "To let them in, set Late entries to open on Setup."
        )
    return ""


def _no_room(section: Section, newcomers: set[int]) -> str:
    system = system_of(section.settings)
    if section.paired_rounds > section.settings.rounds:
        return "the bracket is already drawn"
    before = replace(section, players=tuple(p for p in section.players if p.id not in newcomers))
    if system.schedule and system.usual_rounds(before) != system.usual_rounds(section):
        return "the schedule has no free place"
    return ""


def _fill_missed_rounds(ledger: Ledger) -> None:
    taken = {(game.round, player) for game in ledger.event.games for player in game.players}
    rows = [row for s in ledger.sections for row in missed_rounds(s, s.paired_rounds)]
    ledger.add_games(row for row in rows if (row.round, row.first) not in taken)
