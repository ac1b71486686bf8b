"""The commands and their arguments."""

import argparse
from pathlib import Path
from typing import Any

from pairingsheet.pairing.systems import SYSTEMS

PRINTOUTS = ["pairings", "names", "slips", "standings", "crosstable", "record"]
PRINTOUTS += ["cards", "bracket", "schedule", "prizes", "teams"]

Argument = tuple[str, dict[str, Any]]


def _argument(name: str, help_: str | None = None, **options: Any) -> Argument:
    return name, {"help": help_, **options}


def _switch(name: str, help_: str) -> Argument:
    return _argument(name, help_, action="store_true")


def _counting(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a number from 1 up')
    return int(text)


BOOK = _argument("book", "the workbook", type=Path, metavar="BOOK")
YES = _switch("--yes", "answer yes to any question")
CSV = _switch("--csv", "print CSV, with figures unrounded")
ROUND = _argument("--round", "if not the newest", type=int, metavar="N")
SECTION = _argument("--section", "just this section", metavar="NAME")
PLAYER = _argument("player", "a name or an ID", metavar="PLAYER")
PLAYERS = _argument("players", "names or IDs", nargs="+", metavar="PLAYER")
OUT = _argument("out", "the file to write", type=Path, metavar="OUT")
CELLS = "HEADING=VALUE"

# fmt: off
COMMANDS: dict[str, tuple[str, *tuple[Argument, ...]]] = {
    "demo": ("play a sample event, and leave a workbook to try",
             _argument("folder", nargs="?", type=Path, default=Path("pairingsheet-demo"))),
    "new": ("make a workbook; never overwrites one", BOOK,
            _argument("--system", ", ".join(SYSTEMS), metavar="SYSTEM",
                      choices=SYSTEMS, type=str.lower),
            _argument("--players", "a list of players", type=Path, metavar="FILE"),
            _argument("--games", "a list of games already played", type=Path, metavar="FILE"),
            _argument("--from", "a .trf or .h9 file, or an earlier workbook",
                      type=Path, metavar="FILE", dest="source"),
            _argument("--set", "a setting", action="append", default=[], metavar="LABEL=VALUE")),
    "pair": ("pair the next round of a workbook, or of a TRF file", BOOK, CSV, SECTION),
    "result": ("enter or correct a result", BOOK, _argument("board", type=int, metavar="BOARD"),
               _argument("result", "such as 1-0, 1/2, 0-1F or 2-1", metavar="RESULT"),
               ROUND, SECTION),
    "standings": ("bring the standings up to date and print them", BOOK, CSV),
    "undo": ("take back the newest round", BOOK, SECTION),
    "rounds": ("change the number of rounds", BOOK, _argument("number", metavar="N"), SECTION),
    "finish": ("end the event early", BOOK, SECTION),
    "post": ("make a draft round final", BOOK),
    "update": ("take in what was typed, and draw the sheets again", BOOK),
    "set": ("change settings", BOOK, _argument("settings", nargs="+", metavar="LABEL=VALUE")),
    "import": ("add a list of players", BOOK, _argument("file", type=Path, metavar="FILE")),
    "add": ("add a player", BOOK, _argument("name", metavar="NAME"),
            _argument("cells", "such as Rating=1500", nargs="*", metavar=CELLS)),
    "edit": ("change a player's row", BOOK, PLAYER, _argument("cells", nargs="+", metavar=CELLS)),
    "check-in": ("mark players as present", BOOK, PLAYERS),
    "withdraw": ("take players out of the coming rounds", BOOK, PLAYERS),
    "return": ("bring withdrawn players back", BOOK, PLAYERS),
    "book": ("book a bye", BOOK, PLAYER, _argument("kind", choices=("zero", "half", "full")),
             _argument("rounds", "such as 3 or 3,5", metavar="ROUNDS")),
    "move": ("move a player to another section", BOOK, PLAYER, _argument("to", metavar="SECTION")),
    "apart": ('keep players apart, or a group such as Club or "Family: Ito"', BOOK, PLAYERS,
              _argument("--rounds", "such as 1-2; all if left out", default="")),
    "together": ("make two players meet", BOOK, PLAYERS,
                 _argument("--rounds", "the next if left out", default="")),
    "swap": ("let two players change places in the newest round", BOOK, PLAYER,
             _argument("other", metavar="OTHER")),
    "flip": ("flip the colours in a player's game", BOOK, PLAYER),
    "handicap": ("change the stones or the komi in a player's game of Go", BOOK, PLAYER,
                 _argument("stones", metavar="STONES"), _argument("--komi", default="")),
    "give-bye": ("move the newest round's bye to a player", BOOK, PLAYER),
    "repair": ("fit the newest round to who has come and gone", BOOK, SECTION),
    "card": ("show a player's games", BOOK, PLAYER),
    "explain": ("say why a player has this opponent and this place", BOOK, PLAYER, ROUND),
    "check": ("verify workbooks or TRF files",
              _argument("files", nargs="+", type=Path, metavar="FILE")),
    "print": ("make a PDF", BOOK, OUT,
              _argument("--what", choices=PRINTOUTS, default="pairings"), ROUND),
    "export": ("write a .trf, .h9, .csv or .html file", BOOK, OUT),
    "mail": ("prepare an e-mail with the record; sends nothing", BOOK,
             _argument("out", "the .eml file", nargs="?", type=Path, metavar="OUT"),
             _switch("--all-details", "keep birth dates and your own Roster columns")),
    "prizes": ("show who wins which prize", BOOK,
               _argument("--add", 'a prize, as "First;;50" or "Junior;Age < 12;"',
                         action="append", default=[], metavar="NAME;FOR;AMOUNT")),
    "schedule": ("show all rounds of a round robin", BOOK),
    "timer": ("run the round timer", BOOK, _argument("step", choices=("start", "stop", "reset"))),
    "simulate": ("find out how many rounds are enough",
                 _argument("book", "its players; else invented ones",
                           nargs="?", type=Path, metavar="BOOK"),
                 _argument("--players", "how many to invent",
                           type=_counting, default=10, metavar="N"),
                 _argument("--system", "to compare, such as club or elo:closest",
                           action="append", default=[], metavar="SYSTEM"),
                 _argument("--rounds", "to compare, such as 3-7", default=""),
                 _argument("--runs", "for each system and number of rounds",
                           type=_counting, metavar="N"),
                 _argument("--seed", type=int, metavar="N"),
                 _argument("--workers", "processes; one for each core if left out",
                           type=_counting, metavar="N"),
                 _switch("--one", "print one run, game by game"),
                 _switch("--chances", "each player's chances from where the event stands"),
                 SECTION),
    "help": ("print the workbook's page of instructions",),
    "install": ("build the add-in and install it in Excel",
                _argument("--folder", "only build it, in this folder", type=Path, metavar="DIR")),
    "doctor": ("find out what is wrong with the installation",),
    "uninstall": ("remove the add-in",),
}
# fmt: on


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("pairingsheet", description="Run a tournament in a workbook.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (summary, *arguments) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        asks = name != "new" and any(argument[0] == "book" for argument in arguments)
        for argument, options in [*arguments, *[YES] * asks]:
            command.add_argument(argument, **options)
    return top
