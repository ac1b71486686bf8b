"""Change rounds, and Finish now."""

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import doubts_about, open_ledger
from pairingsheet.actions.pair import final_standings, missing_results
from pairingsheet.actions.undo import take_back
from pairingsheet.event.faults import Refused, refusing
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.wording import counted
from pairingsheet.pairing.progress import is_finished
from pairingsheet.pairing.systems import system_of
from pairingsheet.sheets.cells import whole_between
from pairingsheet.sheets.standings import STANDINGS


def change_rounds(desk: Desk, number: str, section: str | None = None) -> Reply:
    with refusing():
        rounds = whole_between(1, MOST_ROUNDS)(number) or 0
    ledger = open_ledger(desk)
    chosen = ledger.sections if section is None else [ledger.section(section)]
    for each in chosen:
        system, current = system_of(each.settings), each.paired_rounds
        if current > each.settings.rounds:
            raise Refused("The playoff has begun. Undo its rounds before you change the number.")
        if rounds <= current:
            raise Refused(
                f"Round {current} is paired, so give a number above {current}. "
                "To end after this round, use Finish now."
            )
        if system.rounds_are_limited and rounds > system.usual_rounds(each):
            raise Refused(f"In {each.settings.system}, the number of players decides the rounds.")
    ledger.set_rounds({each.name: rounds for each in chosen})
    ledger.notes += doubts_about(ledger)
    ledger.save()
    return ledger.reply(f"There will be {counted(rounds, 'round')}.")


def finish_now(desk: Desk, section: str | None = None) -> Reply:
    """End the rounds here. A playoff still follows; finishing again leaves that out too."""
    ledger = open_ledger(desk)
    chosen = ledger.sections if section is None else [ledger.section(section)]
    going = [each for each in chosen if not is_finished(each)]
    if any(each.paired_rounds > each.settings.rounds for each in going):
        raise Refused("The bracket is under way. Play it out, or undo its rounds.")
    for each in going:
        if each.paired_rounds > max(each.scored_rounds, 1):
            where = f"Round {each.paired_rounds} {each.name}".strip()
            desk.insist(f"drop {where}", f"{where} is paired, but has no results. Take it back?")
            take_back(ledger, each)
    going = [ledger.section(each.name) for each in going]
    if not all(each.paired_rounds for each in going):
        raise Refused("No round has been played yet, so there is nothing to finish.")
    if faults := missing_results(ledger, going, final=True):
        raise Refused(*faults)
    early = {s.name: s.paired_rounds for s in going if s.paired_rounds < s.settings.rounds}
    if early:
        desk.confirm("finish", f"End the event after round {max(early.values())}?")
        ledger.set_rounds(early)
    elif going:
        names = {each.name for each in going}
        others = [s for s in ledger.sections if s.name not in names]
        if any(s.paired_rounds > s.settings.rounds or not is_finished(s) for s in others):
            raise Refused("All sections have a playoff, or none has. Play this one's too.")
        desk.confirm("finish", "End the event without a playoff?")
        ledger.set({"Playoff": "none"})
    if all(is_finished(ledger.section(each.name)) for each in chosen):
        return final_standings(ledger)
    ledger.save(STANDINGS)
    return ledger.reply(
        "The rounds are over. Pair next round starts the playoff; Finish now ends without one."
    )
