"""Sample events with invented people, played through the same actions as real ones."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.create import NewBook
from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.pair import pair_next_round
from pairingsheet.actions.paper import print_pdf
from pairingsheet.actions.players import enrol
from pairingsheet.books.file import FileBook
from pairingsheet.event import results
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.lots import lot
from pairingsheet.pairing.progress import is_finished, open_games
from pairingsheet.pairing.simulation.skills import decided, true_skills
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_named
from pairingsheet.reports.standings import crosstable

MORNING = dt.datetime(2027, 3, 13, 9, 30)
CLUBS = ("Oakfield", "Riverside", "St Brendan's")
PLAYERS = (
    "Amara Okafor", "Ben Lindqvist", "Chloé Marchetti", "Dev Raghavan", "Elif Yıldız",
    "Finn O'Dwyer", "Greta Havlíček", "Hiro Tanabe", "Inês Carvalho", "Jonas Weidner",
    "Kalinda Moss", "Luka Petrović", "Maya Feldstein",
)  # fmt: skip
TITLES = {
    Topic.CARDS: ("Friday Night Cards", "The Dice Tower"),
    Topic.GO: ("Spring Go Weekend", "Oakfield Library"),
    Topic.ELO: ("Table Football Ladder", "Oakfield Youth Club"),
    Topic.ALL: ("Oakfield Spring Chess", "Oakfield School"),
}


def sample_players(system: str) -> list[dict[str, object]]:
    """By heading, strongest first."""
    rules = system_named(system)
    rows: list[dict[str, object]] = []
    for number, name in enumerate(PLAYERS[: 6 if rules.schedule else None]):
        row: dict[str, object] = {"Name": name, "Club": CLUBS[number % len(CLUBS)]}
        if rules.has(Topic.GO):
            row["Rating"] = 2240 - 85 * number
        elif not rules.has(Topic.CARDS):
            row["Rating"] = (1100 - 15 * number) if rules.ratings else 1820 - 47 * number
        rows.append(row)
    return rows


def sample_event(system: str, rounds: int | None) -> FileBook:
    """Played for so many rounds, or to the end. The same every time."""
    new = NewBook(Desk(FileBook.blank(), now=MORNING))
    name, place = next(TITLES[topic] for topic in TITLES if system_named(system).has(topic))
    facts = {"Name": name, "Date": f"{MORNING:%Y-%m-%d}", "Place": place}
    new.ledger.set({**facts, "System": system, "Seed": "2027"})
    enrol(new.ledger, [("", row) for row in sample_players(system)])
    book, played = new.finish(), 0
    while played != rounds:
        desk = Desk(book, agree_to_all=True, now=MORNING + dt.timedelta(hours=played))
        pair_next_round(desk)
        ledger = open_ledger(desk)
        section = ledger.sections[0]
        if is_finished(section):
            break
        skills, games = true_skills(section), {}
        for game in open_games(section):
            chess = system_named(system).has(Topic.CHESS)
            drawn = chess and lot(section.settings.seed, "draw", game.round, game.first) % 6 == 0
            won = decided(game, skills, section.settings)
            games[game] = replace(game, result=results.DRAW) if drawn else won
        ledger.change_games(games)
        ledger.save()
        played += 1
    return book


def demo(folder: Path, progress: Callable[[str], None]) -> Reply:
    finished, ready, record = (folder / n for n in ("finished.xlsx", "try-me.xlsx", "finished.pdf"))
    for path in (finished, ready, record):
        if path.exists():
            raise Refused(Fault(str(path), "This file exists already. Name another folder."))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(
            Fault(str(folder), f"This folder cannot be made: {error.strerror}.")
        ) from None
    progress("Playing a sample event...")
    book = sample_event("club", None)
    book.save(finished, replace=False)
    sample_event("club", 0).save(ready, replace=False)
    print_pdf(Desk(book), "record", record)
    return Reply(
        f"\nPlayed a sample event: {finished}, and its record in {record}.\n"
        f"Now open {ready} and press Pair next round, or run:\n"
        f'  pairingsheet pair "{ready}"',
        tables=[crosstable(open_ledger(Desk(book)).standings[0])],
    )
