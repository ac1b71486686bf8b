"""New workbooks: empty, from lists, from another program's file, or from an earlier event."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import doubts_about, open_ledger
from pairingsheet.actions.game_lists import import_games
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.players import enrol_list
from pairingsheet.actions.settings import apply_settings
from pairingsheet.books.file import FileBook
from pairingsheet.event.events import Event
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.log import What, seal_of
from pairingsheet.event.players import Player
from pairingsheet.event.wording import counted
from pairingsheet.pairing.progress import is_finished
from pairingsheet.pairing.systems import system_of
from pairingsheet.sheets import past
from pairingsheet.sheets.banner import next_step, winners_of
from pairingsheet.sheets.dressing import Dresser
from pairingsheet.sheets.help import HELP
from pairingsheet.sheets.log import LOG
from pairingsheet.sheets.setup import SETUP, unusual_settings
from pairingsheet.sheets.standings import STANDINGS
from pairingsheet.sheets.wishes import APART, TOGETHER

_OF_ONE_EVENT = ("Date", "End date", "Round dates", "Seed")


class NewBook:
    """A workbook in memory, and its ledger."""

    def __init__(self, desk: Desk | None = None) -> None:
        self.book = FileBook.blank()
        self.ledger = Ledger(replace(desk, book=self.book) if desk else Desk(self.book))

    def adopt(self, event: Event) -> None:
        """Take over an event's players, games and wishes. Its settings are typed apart."""
        self.ledger.event = replace(event, settings=self.ledger.event.settings)
        self.ledger.contents.wishes.know_players(event.players)
        for wish in event.wishes:
            kind = TOGETHER if wish.together else APART
            self.ledger.contents.wishes.add(kind, sorted(wish.players), wish.rounds)

    def finish(self, show: str = SETUP, extra: Callable[[Dresser], None] | None = None) -> FileBook:
        self.ledger.save(show, extra)
        chosen = "Paper" in self.ledger.contents.setup.typed
        paper = self.ledger.event.settings.paper if chosen else None
        self.book.set_paper(paper, landscape=(STANDINGS, LOG), one_page=(SETUP, HELP))
        return self.book


def template() -> FileBook:
    """It has no seed, so that each event made from it draws its own."""
    new = NewBook()
    new.ledger.set({"System": new.ledger.event.settings.system})
    return new.finish()


def new_workbook(
    path: Path,
    system: str | None = None,
    players: Path | None = None,
    games: Path | None = None,
    source: Path | Desk | None = None,
    settings: Sequence[str] = (),
) -> Reply:
    """`source` is a TRF or EGD file, an earlier workbook, or the desk on which one lies."""
    if path.suffix.lower() != ".xlsx":
        raise Refused(Fault(path.name, "A workbook's name must end in .xlsx."))
    if path.exists():
        raise Refused(Fault(path.name, "This file exists already. Choose another name."))
    new = NewBook()
    ledger, handed_on = new.ledger, None
    if isinstance(source, Path) and source.suffix.lower() in (".xlsx", ".xlsm"):
        source = Desk(FileBook.open(source))
    if isinstance(source, Desk):
        handed_on = _carry_on(ledger, open_ledger(source), system)
    elif source:
        event = read_report(source)
        ledger.set(unusual_settings(event.settings))
        new.adopt(event)
    apply_settings(ledger, [f"System={system or ledger.event.settings.system}", *settings])
    ledger.draw_seed()
    if players:
        enrol_list(ledger, players)
    if games:
        import_games(ledger, games)
        _rounds_from_last_rounds(ledger)
    if handed_on:
        ledger.change_players(past.with_what_is_known(ledger.event.players, handed_on[0]))
    _log_imported_rounds(ledger)
    extra = (
        partial(past.write_past, players=handed_on[0], events=handed_on[1]) if handed_on else None
    )
    new.finish(extra=extra).save(path, replace=False)
    ledger.notes += doubts_about(ledger)
    size = counted(len(ledger.event.players), "player")
    step = next_step(ledger.standings, ledger.log)
    ledger.notes = [note for note in ledger.notes if note not in step]
    return ledger.reply(
        f"Made {path.name} ({ledger.event.settings.system}, {size}). {step}", opened=path
    )


def read_report(path: Path) -> Event:
    """A TRF or EGD file. Where it names no tie-breaks, the system's own apply."""
    if path.suffix.lower()[:2] == ".h" and path.suffix[2:].isdigit():
        from pairingsheet.exchange.egd import read_egd

        event = read_egd(path)
    else:
        from pairingsheet.exchange.trf import read_trf

        event = read_trf(path)
    usual = system_of(event.settings).defaults
    settings = replace(event.settings, tie_breaks=event.settings.tie_breaks or usual.tie_breaks)
    return replace(
        event,
        settings=replace(settings, pairing_method=settings.pairing_method or usual.pairing_method),
    )


def _rounds_from_last_rounds(ledger: Ledger) -> None:
    """A list that gives everybody a last round also says where the playoff begins."""
    lasts = [player.last_round or 0 for player in ledger.event.players]
    if "Rounds" in ledger.contents.setup.typed or not lasts or not all(lasts):
        return
    played = max(section.paired_rounds for section in ledger.sections)
    if played <= max(lasts) <= MOST_ROUNDS or ledger.event.settings.playoff != "none":
        ledger.set({"Rounds": str(min(max(lasts), MOST_ROUNDS))}, logged=False)


def _log_imported_rounds(ledger: Ledger) -> None:
    ledger.refuse_a_broken_playoff()
    rounds = {(game.round, game.section) for game in ledger.event.games if game.is_pairing}
    for round_, name in sorted(rounds):
        section = ledger.section(name)
        games = section.games_of(round_)
        ledger.record(What.IMPORTED, f"Round {round_}.", name, round_, new=seal_of(games))
    ledger.number_boards()
    in_order = sorted(ledger.event.games, key=lambda g: (g.round, g.board is None, g.board or 0))
    ledger.event = replace(ledger.event, games=tuple(in_order))


def _carry_on(
    ledger: Ledger, earlier: Ledger, system: str | None
) -> tuple[list[Player], list[past.PastEvent]]:
    """Type the earlier event's settings, and give all that is known of players and events."""
    settings, book = earlier.event.settings, earlier.desk.book
    left_out = {*_OF_ONE_EVENT, *earlier.contents.memory.filled}
    if system not in (None, settings.system):
        left_out |= {"Tie-breaks", "Pairing method"}
    players = list(earlier.event.players)
    if ratings := system_of(settings).ratings:
        left_out.add("Start ratings")
        final = {i: steps[-1] for s in earlier.standings for i, steps in ratings(s.scores).items()}
        players = [
            replace(player, rating=final.get(player.id, player.rating)) for player in players
        ]
    ledger.set({k: v for k, v in earlier.contents.typed_settings().items() if k not in left_out})
    known = past.read_past_players(book)
    here = {player.name.casefold() for player in players}
    players = past.with_what_is_known(players, known)
    players += [player for player in known if player.name.casefold() not in here]
    over = [s for s in earlier.standings if is_finished(s.scores.section, s)]
    winners = "; ".join(map(winners_of, over)) or "not finished"
    size = str(len(earlier.event.players))
    line = past.PastEvent(settings.date, settings.name, settings.format, winners, size)
    players.sort(key=lambda player: player.name.casefold())
    return players, [*past.read_past_events(book), line]
