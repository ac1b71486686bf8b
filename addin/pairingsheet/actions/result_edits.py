"""What follows from a changed Results sheet: corrections, and rounds changed by hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from pairingsheet.actions.ledger import Ledger
from pairingsheet.event.faults import Unreadable
from pairingsheet.event.games import Game
from pairingsheet.event.log import What, seal_of
from pairingsheet.event.sections import Section, labels_of
from pairingsheet.event.spelling import recorded_result, result_text
from pairingsheet.event.wording import counted, listed, ordinal
from pairingsheet.pairing.cautions import broken_rules, dead_end
from pairingsheet.pairing.next_round import entrants_of
from pairingsheet.pairing.progress import standings_of
from pairingsheet.pairing.rounds import Request
from pairingsheet.reports.pairings import game_text
from pairingsheet.sheets.memory import SeenGame
from pairingsheet.sheets.roster_columns import NAME

MOST_LISTED = 8
RESULTS_THAT_LOOK_SORTED = 4


def take_in_results(ledger: Ledger) -> None:
    contents = ledger.contents
    labels = labels_of(ledger.event.players)
    for game in contents.taken_over:
        ledger.notes.append(
            f"Round {game.round}, board {game.board}: {game_text(game, labels)} was typed on "
            "Rounds. It is now on Results, where results belong."
        )
    ledger.number_boards()
    if not contents.memory.known:
        return
    seen = {game.meeting: game for game in contents.memory.games}
    typed = {(game.round, game.players) for game in contents.event.games}
    now = {
        game: SeenGame.of(game)
        for game in ledger.event.games
        if (game.round, game.players) in typed
    }
    corrections, come, gone = {}, [], []
    for game, row in now.items():
        was = seen.pop(row.meeting, None)
        if was is None or (was.first, was.terms) != (row.first, row.terms):
            come.append(game)
            gone += [was] if was else []
        elif was.result and was.result != row.result:
            corrections[game] = was.result
    gone += seen.values()
    _query_accidents(ledger, corrections, list(seen.values()))
    _log_hand_changes(ledger, gone, come)
    report_corrections(ledger, corrections)


def _query_accidents(
    ledger: Ledger, corrections: Mapping[Game, str], gone: Sequence[SeenGame]
) -> None:
    new = Counter(result_text(game.result) for game in corrections)
    if len(corrections) >= RESULTS_THAT_LOOK_SORTED and new == Counter(corrections.values()):
        place = ledger.contents.results.place(next(iter(corrections)))
        ledger.desk.insist(
            "sorted results",
            f"{place}: {len(corrections)} results have changed places, as if the Result column "
            "had been sorted without the others. If so, undo that. Are the new results right?",
        )
    seated = {(game.round, player) for game in ledger.event.games for player in game.players}
    lost = [game for game in gone if game.result and game.second]
    if len(lost) >= RESULTS_THAT_LOOK_SORTED or any((g.round, g.first) not in seated for g in lost):
        games = "\n".join(f"Round {g.round}: {_seen_text(ledger, g)}" for g in lost[:MOST_LISTED])
        ledger.desk.insist(
            "deleted games",
            f"Results has lost {counted(len(lost), 'finished game')}:\n{games}\n"
            "If rows were deleted, or one column was sorted alone, undo that. Go on without them?",
        )


def _seen_text(ledger: Ledger, game: SeenGame) -> str:
    players = ledger.contents.memory.players
    names = (players.get(id_, {}).get(NAME, f"#{id_}") for id_ in (game.first, game.second) if id_)
    return " ".join(part for part in (" – ".join(names), game.terms, game.result) if part)


def _log_hand_changes(ledger: Ledger, gone: Sequence[SeenGame], come: Sequence[Game]) -> None:
    memory = ledger.contents.memory
    posted = {(g.section, g.round) for g in memory.games if g.board}
    rounds = {(g.section, g.round) for g in come} | {(g.section, g.round) for g in gone}
    sections = {section.name: section for section in ledger.sections}
    for name, round_ in sorted(rounds):
        old = [_seen_text(ledger, g) for g in gone if (g.section, g.round) == (name, round_)]
        section = sections.get(name)
        games = section.games_of(round_) if section else []
        if section is None or not any(game.is_pairing for game in games):
            for text in old:
                ledger.record(What.UNDONE, "Deleted from Results.", name, round_, old=text)
            continue
        new = [game for game in come if (game.section, game.round) == (name, round_)]
        if (name, round_) in posted:
            text = "; ".join(game_text(game, section.labels) for game in new)
            ledger.record(What.CHANGED, "On Results.", name, round_, old="; ".join(old), new=text)
            ledger.notes.append(f"Round {round_} was changed by hand. That is now in the Log.")
        else:
            ledger.record(What.TYPED, "On Results.", name, round_, new=seal_of(games))
        _warn(ledger, section, round_, new)


def _warn(ledger: Ledger, section: Section, round_: int, games: Sequence[Game]) -> None:
    """Typing a game is the organizer's decision, so it stands. But they are told."""
    for caution in broken_rules(Request(section, round_, ()), games):
        ledger.notes.append(f"Round {round_}: {caution}")
        ledger.record(What.OVERRULED, caution, section.name, round_)
    if round_ == section.paired_rounds <= section.settings.rounds:
        seated = {player for game in section.games_of(round_) for player in game.players}
        idle = [section.labels[p] for p in entrants_of(section, round_) if p not in seated]
        if idle:
            ledger.notes.append(
                f"Round {round_} has no game for {listed(idle[:MOST_LISTED])}. "
                "Repair round pairs whoever is left; otherwise they count as absent."
            )
        ledger.notes += dead_end(section)


def report_corrections(ledger: Ledger, corrections: Mapping[Game, str]) -> None:
    """`corrections` has each game as it is now, and the result that it had."""
    for section in ledger.sections:
        own = {game: old for game, old in corrections.items() if game.section == section.name}
        for number, (game, old) in enumerate(own.items()):
            who, new = (
                " – ".join(map(section.labels.__getitem__, game.players)),
                result_text(game.result),
            )
            ledger.record(What.CORRECTED, who, section.name, game.round, game.board, old, new)
            if number < MOST_LISTED:
                ledger.notes.append(f"Round {game.round}, {who}: {old} is now {new or 'blank'}.")
        if own:
            moves = _moves(section, own)
            for name, was, now in moves:
                ledger.record(What.MOVED, name, section.name, old=was, new=now)
            shown = [f"{name} {was} to {now}" for name, was, now in moves[: 2 * MOST_LISTED]]
            more = f", and {len(moves) - len(shown)} more" if len(moves) > len(shown) else ""
            places = f"Places moved: {', '.join(shown)}{more}." if moves else "No place moved."
            later = max(game.round for game in own) < section.paired_rounds
            ledger.notes.append(places + " Rounds already paired stay as they are." * later)


def _moves(section: Section, corrections: Mapping[Game, str]) -> list[tuple[str, str, str]]:
    undone = {}
    for game, old in corrections.items():
        with suppress(Unreadable):  # the system, and with it the kind of result, has changed
            undone[game] = replace(
                game, result=recorded_result(old, bool(section.settings.best_of))
            )
    before = standings_of(replace(section, games=tuple(undone.get(g, g) for g in section.games)))
    return [
        (
            section.labels[place.player.id],
            ordinal(before.ranks[place.player.id]),
            ordinal(place.rank),
        )
        for place in standings_of(section).places
        if before.ranks[place.player.id] != place.rank
    ]
