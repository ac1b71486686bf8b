"""Undo round."""

from dataclasses import replace

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.playoff import CUT_BY_LOT
from pairingsheet.event.faults import Refused
from pairingsheet.event.games import Game
from pairingsheet.event.log import What, since_made
from pairingsheet.event.results import Kind
from pairingsheet.event.sections import Section
from pairingsheet.event.wording import counted, listed
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.reports.pairings import game_text
from pairingsheet.sheets.rounds import ROUNDS
from pairingsheet.sheets.timer import reset_timer


def undo_round(desk: Desk, section: str | None = None) -> Reply:
    """Without a section: in all those that the last Pair next round paired."""
    ledger = open_ledger(desk)
    asked = ledger.sections if section is None else [ledger.section(section)]
    started = [each for each in asked if each.paired_rounds]
    if not started:
        raise Refused("No round has been paired, so there is nothing to undo.")

    def when_paired(each: Section) -> str:
        made = since_made(ledger.log, each.name, each.paired_rounds)
        return made[0].time if made else ""

    latest = max(map(when_paired, started))
    chosen = [each for each in started if when_paired(each) == latest]
    names = listed(f"{each.name} round {each.paired_rounds}".strip() for each in chosen)
    entered = sum(g.has_result for each in chosen for g in each.games_of(each.paired_rounds))
    if entered:
        desk.insist(
            "undo",
            f"There {'is' if entered == 1 else 'are'} {counted(entered, 'result')} in {names}. "
            "They will be kept only in the Log. Take the round back?",
        )
    for each in chosen:
        take_back(ledger, each)
    _let_movers_in(ledger)
    ledger.save(ROUNDS)
    reset_timer(desk.book, ledger.event.settings.round_minutes)
    return ledger.reply(f"Taken back: {names}.")


def take_back(ledger: Ledger, section: Section) -> None:
    round_, name = section.paired_rounds, section.name
    games = section.games_of(round_)
    ledger.record(What.UNDONE, f"Round {round_} was taken back.", name, round_)
    for game in (game for game in games if game.has_result):
        text = game_text(game, section.labels)
        ledger.record(What.UNDONE, "A result.", name, round_, game.board, old=text)
    # Whoever came during this round can take part when it is paired again.
    in_round = {game.first for game in games}
    late = [p for p in section.players if p.first_round == round_ + 1 and p.id in in_round]
    booked = [game for game in games if _booked_on_results(section, game)]
    ledger.put_round(section, round_, booked)
    ledger.change_players(replace(player, first_round=round_) for player in late)
    section = ledger.section(name)
    if section.paired_rounds <= section.settings.rounds < round_:
        _take_back_the_cut(ledger, section)
    needed, day_one = section.settings.day_two_points, section.settings.day_one_rounds
    if needed is not None and day_one == round_ - 1:  # pairing again makes this cut again
        cards = scores_after(section, round_ - 1).cards
        out = (
            p for p in section.players if p.last_round == day_one and cards[p.id].points < needed
        )
        ledger.change_players(replace(p, last_round=None) for p in out if p.section == name)


def _take_back_the_cut(ledger: Ledger, section: Section) -> None:
    lines = since_made(ledger.log, section.name, section.paired_rounds)
    by_lot = any((line.section, line.details) == (section.name, CUT_BY_LOT) for line in lines)
    ledger.change_players(
        replace(player, playoff_seed=None, tie_order=None if by_lot else player.tie_order)
        for player in section.players
        if player.section == section.name
    )


def _let_movers_in(ledger: Ledger) -> None:
    """Somebody who changed section during the round plays it, next time, in the new one."""
    for player in [player for player in ledger.event.players if player.first_round > 1]:
        own = [game for game in ledger.event.games if player.id in game.players]
        if any(game.section != player.section for game in own):
            first = max(ledger.section(player.section).paired_rounds, *(g.round for g in own)) + 1
            ledger.change_players([replace(player, first_round=min(player.first_round, first))])


def _booked_on_results(section: Section, game: Game) -> bool:
    """A bye or absence that the Roster does not know of, and so could not bring back."""
    player = section.by_id[game.first]
    if game.is_pairing or game.result.kind is Kind.UNPAIRED or game.round in player.booked:
        return False
    check_in = any(other.checked_in for other in section.players)
    return player.first_round <= game.round and not (check_in and game.result.kind is Kind.ABSENT)
