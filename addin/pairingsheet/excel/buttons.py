"""Each ribbon button's action. A module is imported only when its button is pressed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.event.faults import Refused


def press(tag: str, args: Sequence[str], desk: Desk) -> Reply:
    """`args` are what the add-in has asked the organizer for."""
    for group in (_rounds, _players, _changes, _paper, _files):
        if action := group(tag, desk):
            return action(*args)
    raise Refused("This button belongs to another version. Install the add-in again.")


Press = Callable[..., Reply]


def _selected(desk: Desk, least: int = 1, most: int | None = None) -> list[str]:
    from pairingsheet.actions.selection import selected_players

    return selected_players(desk.book, least, most)


def _rounds(tag: str, desk: Desk) -> Press | None:
    from pairingsheet.actions import pair

    if tag in ("pair", "pair-section"):
        return lambda section=None: pair.pair_next_round(desk, section)
    from pairingsheet.actions import length, play, undo

    buttons: dict[str, Press] = {
        "post": lambda: pair.post_round(desk),
        "standings": lambda: play.show_standings(desk),
        "refresh": lambda: play.update_sheets(desk),
        "rounds": lambda number: length.change_rounds(desk, number),
        "finish": lambda: length.finish_now(desk),
        "undo": lambda: undo.undo_round(desk),
        "help": lambda: play.show_help(desk),
    }
    return buttons.get(tag)


def _players(tag: str, desk: Desk) -> Press | None:
    from pairingsheet.actions import players, wishes

    if tag in ("book-zero", "book-half", "book-full"):
        kind = tag.removeprefix("book-")
        return lambda rounds: players.book_byes(desk, _selected(desk), kind, rounds)
    buttons: dict[str, Press] = {
        "import-players": lambda path: players.import_players(desk, Path(path)),
        "check-in": lambda: players.check_in(desk, _selected(desk)),
        "withdraw": lambda: players.withdraw(desk, _selected(desk)),
        "return": lambda: players.bring_back(desk, _selected(desk)),
        "move": lambda section: players.move_to_section(desk, _selected(desk), section),
        "keep-apart": lambda rounds="": wishes.add_wish(desk, _selected(desk, 2), rounds),
        "pair-together": lambda: wishes.add_wish(desk, _selected(desk, 2, 2), together=True),
        "wishes": lambda: wishes.show_wishes(desk),
    }
    return buttons.get(tag)


def _changes(tag: str, desk: Desk) -> Press | None:
    from pairingsheet.actions import check, questions, rearrange
    from pairingsheet.reports.plain_text import in_sentences

    def card() -> Reply:
        reply = questions.player_card(desk, *_selected(desk, most=1))
        return replace(reply, done="\n\n".join(map(in_sentences, reply.tables)))

    buttons: dict[str, Press] = {
        "swap": lambda: rearrange.swap_players(desk, *_selected(desk, 2, 2)),
        "flip": lambda: rearrange.flip_colours(desk, *_selected(desk, most=1)),
        "give-bye": lambda: rearrange.give_bye(desk, *_selected(desk, most=1)),
        "repair": lambda: rearrange.repair_round(desk),
        "card": card,
        "why": lambda: questions.explain(desk, _selected(desk, most=1)[0]),
        "check": lambda: check.check_workbook(desk),
    }
    return buttons.get(tag)


def _paper(tag: str, desk: Desk) -> Press | None:
    from pairingsheet.actions import export, mail, overviews, paper

    def print_(what: str, after: str = "") -> Reply:
        if after and not after.strip().isdecimal():
            raise Refused(f'"{after}" is not the number of a round.')
        reply = paper.print_pdf(desk, what, round_=int(after) if after else None)
        return replace(reply, done="")  # the PDF opens

    buttons: dict[str, Press] = {
        "print": print_,
        "export": lambda kind: export.export(desk, kind),
        "mail": lambda: mail.mail_record(desk),
        "prizes": lambda: overviews.show_prizes(desk),
        "schedule": lambda: overviews.show_schedule(desk),
    }
    return buttons.get(tag)


def _files(tag: str, desk: Desk) -> Press | None:
    from pairingsheet.actions.create import new_workbook
    from pairingsheet.actions.simulate import Experiment, simulate

    buttons: dict[str, Press] = {
        "new": lambda path: new_workbook(Path(path)),
        "new-from": lambda path: new_workbook(Path(path), source=desk),
        "import-event": lambda report, path: new_workbook(Path(path), source=Path(report)),
        "simulate": lambda: simulate(desk, Experiment()),
        "chances": lambda: simulate(desk, Experiment(chances=True)),
    }
    return buttons.get(tag)
