"""Keep apart, and Pair together."""

from collections.abc import Sequence

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.event.faults import Refused, refusing
from pairingsheet.event.log import What
from pairingsheet.event.values import clean_text
from pairingsheet.event.wording import listed
from pairingsheet.sheets.cells import read_rounds, rounds_text
from pairingsheet.sheets.names import Names
from pairingsheet.sheets.wishes import APART, TOGETHER, WISHES, groups_named


def add_wish(desk: Desk, names: Sequence[str], rounds: str = "", together: bool = False) -> Reply:
    """`names` are players or, alone, a group such as `Club` or `Family: Ito`."""
    ledger = open_ledger(desk)
    with refusing():
        wanted = read_rounds(rounds)
        groups = groups_named(names[0], Names(ledger.event.players)) if len(names) == 1 else None
    who: str | list[int]
    if groups is not None:
        who = shown = clean_text(names[0])
    else:
        players = list({player.id: player for player in map(ledger.player, names)}.values())
        who, shown = [player.id for player in players], listed(player.name for player in players)
        if len(players) < 2 or (together and len(players) > 2):
            raise Refused("That takes two players." if together else "That takes two or more.")
        if together and wanted is None:
            wanted = frozenset({ledger.section(players[0].section).paired_rounds + 1})
    kind = TOGETHER if together else APART
    if together and isinstance(who, str):
        raise Refused("That takes two players.")
    ledger.contents.wishes.add(kind, who, wanted)
    if ledger.started:
        ledger.record(What.SETTING, "Wish", new=ledger.contents.wishes.texts[-1])
    ledger.save()
    return ledger.reply(f"{kind.capitalize()}: {shown}. Rounds: {rounds_text(wanted) or 'all'}.")


def show_wishes(desk: Desk) -> Reply:
    ledger = open_ledger(desk)
    ledger.contents.wishes.wanted = True
    ledger.save(ledger.contents.wishes.table.sheet or WISHES)
    return ledger.reply()
