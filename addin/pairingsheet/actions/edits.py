"""Taking in what the organizer has typed since the last action."""

from pairingsheet.actions.desk import Desk
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.result_edits import take_in_results
from pairingsheet.actions.roster_edits import take_in_roster
from pairingsheet.event.log import What
from pairingsheet.event.wording import counted
from pairingsheet.pairing.cautions import too_many_rounds
from pairingsheet.pairing.systems import system_of
from pairingsheet.sheets.setup_rows import SETTINGS


def open_ledger(desk: Desk) -> Ledger:
    """The event as it now stands, with each change logged and its consequences drawn."""
    desk.progress("Reading the workbook...")
    ledger = Ledger(desk)
    ledger.draw_seed()
    _follow_renamed_sections(ledger)
    ledger.refuse_a_broken_playoff()
    _log_settings(ledger)
    take_in_roster(ledger)
    take_in_results(ledger)
    return ledger


def _follow_renamed_sections(ledger: Ledger) -> None:
    renamed = {old.casefold(): new for old, new in ledger.contents.renamed.items()}
    for label in ("Section rounds", "Section boards") if renamed else ():
        setting = SETTINGS[label]
        numbers = getattr(ledger.event.settings, setting.field)
        following = [(renamed.get(name.casefold(), name), number) for name, number in numbers]
        ledger.set({label: setting.notation.write(following)}, logged=False)


def _log_settings(ledger: Ledger) -> None:
    contents = ledger.contents
    if ledger.started and not contents.memory.known:
        ledger.record(What.UNTRACED, "The hidden Memory sheet was missing or damaged.")
    if contents.memory.wishes and not contents.wishes.wanted:
        ledger.notes.append("The Wishes sheet has been deleted, so its wishes no longer count.")
    if not contents.memory.games:
        return
    before, now = contents.memory.settings, contents.typed_settings()
    for label in {**before, **now}:
        if before.get(label) != now.get(label) and label != "Logo":  # a path is nobody's business
            ledger.record(What.SETTING, label, old=before.get(label, ""), new=now.get(label, ""))
    for wish in contents.memory.wishes:
        if wish not in contents.wishes.texts:
            ledger.record(What.SETTING, "Wish", old=wish)
    for wish in contents.wishes.texts:
        if wish not in contents.memory.wishes:
            ledger.record(What.SETTING, "Wish", new=wish)


def doubts_about(ledger: Ledger) -> list[str]:
    """Settings that are allowed, but will not do what the organizer hopes."""
    asked, doubts = ledger.event.settings, []
    for section in ledger.sections:
        if len(section.players) < 2:
            continue
        doubts += too_many_rounds(section)
        if system_of(asked).schedule and asked.rounds > system_of(asked).usual_rounds(section):
            doubts.append(
                f"All have met after {counted(section.settings.rounds, 'round')}, so the event "
                "ends there. To have them meet twice, set Cycles to 2."
            )
        if asked.start_ratings == "opening game" and not any(
            p.opening_place for p in section.players
        ):
            doubts.append("Nobody has an Opening place on the Roster, so all start equal.")
    return doubts
