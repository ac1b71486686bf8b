"""Each command's action. A module is imported only when its command is given."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.desk import Reply
from pairingsheet.actions.files import Action
from pairingsheet.cli.terminal import Terminal
from pairingsheet.event.faults import Refused, refusing

_ONLY_READ = ("card", "explain", "print", "export", "mail")


def run(a: Namespace, terminal: Terminal) -> int:
    command = a.command
    if command == "pair" and not _is_workbook(a.book):
        from pairingsheet.actions.engine import pair_trf

        terminal.progress("Pairing...")
        return terminal.show(pair_trf(a.book), answers=True)
    if command in _WITHOUT_A_BOOK:
        return _WITHOUT_A_BOOK[command](a, terminal)
    action = _rounds(a) or _players(a) or _changes(a) or _paper(a)
    reply = terminal.work_on(a.book, action, command not in _ONLY_READ, a.yes)
    return terminal.show(reply, getattr(a, "csv", False), answers=command == "explain")


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() not in (".trf", ".trfx", ".txt", ".fide")


def _rounds(a: Namespace) -> Action | None:
    from pairingsheet.actions import pair

    if a.command == "pair":
        return lambda desk: pair.pair_next_round(desk, a.section)
    from pairingsheet.actions import length, play, settings, timer, undo

    actions: dict[str, Action] = {
        "post": pair.post_round,
        "result": lambda desk: play.enter_result(desk, a.board, a.result, a.round, a.section),
        "standings": play.show_standings,
        "update": play.update_sheets,
        "set": lambda desk: settings.change_settings(desk, a.settings),
        "rounds": lambda desk: length.change_rounds(desk, a.number, a.section),
        "finish": lambda desk: length.finish_now(desk, a.section),
        "undo": lambda desk: undo.undo_round(desk, a.section),
        "timer": lambda desk: timer.set_timer(desk, a.step),
    }
    return actions.get(a.command)


def _players(a: Namespace) -> Action | None:
    from pairingsheet.actions import players, wishes

    actions: dict[str, Action] = {
        "import": lambda desk: players.import_players(desk, a.file),
        "add": lambda desk: players.add_player(desk, a.name, a.cells),
        "edit": lambda desk: players.edit_player(desk, a.player, a.cells),
        "check-in": lambda desk: players.check_in(desk, a.players),
        "withdraw": lambda desk: players.withdraw(desk, a.players),
        "return": lambda desk: players.bring_back(desk, a.players),
        "book": lambda desk: players.book_byes(desk, [a.player], a.kind, a.rounds),
        "move": lambda desk: players.move_to_section(desk, [a.player], a.to),
        "apart": lambda desk: wishes.add_wish(desk, a.players, a.rounds),
        "together": lambda desk: wishes.add_wish(desk, a.players, a.rounds, together=True),
    }
    return actions.get(a.command)


def _changes(a: Namespace) -> Action | None:
    from pairingsheet.actions import questions, rearrange

    actions: dict[str, Action] = {
        "swap": lambda desk: rearrange.swap_players(desk, a.player, a.other),
        "flip": lambda desk: rearrange.flip_colours(desk, a.player),
        "handicap": lambda desk: rearrange.set_handicap(desk, a.player, a.stones, a.komi),
        "give-bye": lambda desk: rearrange.give_bye(desk, a.player),
        "repair": lambda desk: rearrange.repair_round(desk, a.section),
        "card": lambda desk: questions.player_card(desk, a.player),
        "explain": lambda desk: questions.explain(desk, a.player, a.round),
    }
    return actions.get(a.command)


def _paper(a: Namespace) -> Action:
    from pairingsheet.actions import export, mail, overviews, paper
    from pairingsheet.sheets.prizes import prize_from

    actions: dict[str, Action] = {
        "print": lambda desk: paper.print_pdf(desk, a.what, a.out, a.round),
        "export": lambda desk: export.export(desk, a.out.suffix.lower().lstrip("."), a.out),
        "mail": lambda desk: mail.mail_record(desk, a.out, a.all_details),
        "prizes": lambda desk: overviews.show_prizes(desk, [prize_from(text) for text in a.add]),
        "schedule": overviews.show_schedule,
    }
    return actions[a.command]


def _new(a: Namespace, terminal: Terminal) -> int:
    terminal.prepare_for_workbooks()
    from pairingsheet.actions.create import new_workbook

    terminal.progress("Making the workbook...")
    return terminal.show(new_workbook(a.book, a.system, a.players, a.games, a.source, a.set))


def _demo(a: Namespace, terminal: Terminal) -> int:
    from pairingsheet.actions.demo import demo

    return terminal.show(demo(a.folder, terminal.progress))


def _check(a: Namespace, terminal: Terminal) -> int:
    from pairingsheet.actions.check import check_workbook
    from pairingsheet.actions.engine import check_trf

    status = 0
    for path in a.files:
        try:
            if _is_workbook(path):
                reply = terminal.work_on(path, check_workbook, saves=False, yes=False)
            else:
                reply = check_trf(path, terminal.progress)
        except Refused as refusal:
            terminal.say(f"{path.name} cannot be checked:\n{refusal}")
            status = 1
            continue
        report = "\n".join([f"{path.name}: {reply.done}", *reply.notes])
        status |= terminal.show(replace(reply, done=report, notes=()), answers=True)
    return status


def _simulate(a: Namespace, terminal: Terminal) -> int:
    from pairingsheet.actions.simulate import Experiment, simulate, simulate_field
    from pairingsheet.sheets.cells import read_rounds

    with refusing("--rounds"):
        rounds = sorted(read_rounds(a.rounds) or ())
    systems = [name for names in a.system for name in names.split(",")]
    workers = a.workers or os.cpu_count() or 1
    experiment = Experiment(systems, rounds, a.runs, a.one, a.chances, a.seed, workers)
    if a.book is None:
        reply = simulate_field(a.players, experiment, terminal.progress)
    else:
        reply = terminal.work_on(a.book, lambda d: simulate(d, experiment, a.section), True, a.yes)
    return terminal.show(reply, answers=True)


def _help(_: Namespace, terminal: Terminal) -> int:
    from pairingsheet.sheets.help import help_text

    return terminal.show(Reply(help_text()), answers=True)


def _installation(a: Namespace, terminal: Terminal) -> int:
    from pairingsheet.excel import install

    if a.command == "doctor":
        well, lines = install.doctor()
        return terminal.show(Reply("\n".join(lines), differs=not well), answers=True)
    lines = install.install(a.folder) if a.command == "install" else install.uninstall()
    return terminal.show(Reply("\n".join(lines)))


_WITHOUT_A_BOOK = {
    "new": _new,
    "demo": _demo,
    "check": _check,
    "simulate": _simulate,
    "help": _help,
}
_WITHOUT_A_BOOK |= dict.fromkeys(("install", "doctor", "uninstall"), _installation)
