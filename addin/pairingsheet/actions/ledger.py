"""An event in the hands of one action: read whole, changed in memory, and then written."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.event.events import Event
from pairingsheet.event.faults import Fault, Refused, refusing
from pairingsheet.event.games import Game
from pairingsheet.event.log import LogLine, What, stamp_of
from pairingsheet.event.players import Player
from pairingsheet.event.sections import Section
from pairingsheet.event.values import clean_text
from pairingsheet.event.wording import listed
from pairingsheet.pairing.next_round import first_boards, with_boards
from pairingsheet.pairing.progress import playoff_of, sections_of, standings_of
from pairingsheet.pairing.systems import system_of
from pairingsheet.ranking.standings import Standings
from pairingsheet.reports.pairings import game_text, pairings_table
from pairingsheet.reports.tables import Table
from pairingsheet.sheets.contents import Contents
from pairingsheet.sheets.dressing import Dresser
from pairingsheet.sheets.names import Names
from pairingsheet.sheets.setup import unusual_settings
from pairingsheet.sheets.setup_rows import SETTINGS


class Ledger:
    """Nothing reaches the book before `save`, so a refusal at any point changes nothing."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.contents = Contents(desk.book)
        self.lines: list[LogLine] = []  # new in this action
        self.notes = list(self.contents.notes)
        self.shut_out: list[Fault] = []  # rows added to a closed Roster
        self._event = self.contents.event
        self._sections: list[Section] | None = None
        self._standings: list[Standings] | None = None

    @property
    def event(self) -> Event:
        return self._event

    @event.setter
    def event(self, event: Event) -> None:
        if event != self._event:
            self._event, self._sections, self._standings = event, None, None

    @property
    def sections(self) -> list[Section]:
        self._sections = self._sections or sections_of(self.event)
        return self._sections

    @property
    def standings(self) -> list[Standings]:
        self._standings = self._standings or [standings_of(section) for section in self.sections]
        return self._standings

    @property
    def log(self) -> list[LogLine]:
        return [*self.contents.log.lines, *self.lines]

    @property
    def started(self) -> bool:
        return any(game.is_pairing for game in self.event.games)

    def section(self, name: str) -> Section:
        for section in self.sections:
            if section.name.casefold() == clean_text(name).casefold():
                return section
        known = listed((f'"{s.name}"' for s in self.sections if s.name), "or")
        advice = f"Use {known}." if known else "The Roster's Section column is empty."
        raise Refused(f'There is no section "{name}". {advice}')

    def player(self, name: str) -> Player:
        """By name, `Name (#7)` or ID."""
        names = Names(self.event.players)
        with refusing():
            return names.by_id[names.find(name)]

    def stamp(self, section: Section, round_: int) -> str:
        return stamp_of(self.log, section.name, round_)

    def newest_pairings(self, section: Section) -> Table:
        round_ = section.paired_rounds
        return pairings_table(section, round_, self.stamp(section, round_))

    def record(
        self,
        what: What,
        details: str,
        section: str = "",
        round_: int | None = None,
        board: int | None = None,
        old: str = "",
        new: str = "",
    ) -> None:
        time = f"{self.desk.now:%Y-%m-%d %H:%M:%S}"
        self.lines.append(LogLine(time, what, details, section, round_, board, old, new))

    def set(self, values: Mapping[str, str], logged: bool = True) -> None:
        """Type these on Setup, by label."""
        setup, before = self.contents.setup, self.contents.typed_settings()
        for label, text in values.items():
            setup.set(label, text)
            if logged and self.started and before.get(label, "") != text:
                self.record(What.SETTING, label, old=before.get(label, ""), new=text)
        self.event = replace(self.event, settings=setup.settings())

    def set_rounds(self, rounds: Mapping[str, int], logged: bool = True) -> None:
        """By section. The largest number goes under Rounds, any others under Section rounds."""
        wanted = {section.name: section.settings.rounds for section in self.sections} | {**rounds}
        most = max(wanted.values())
        others = tuple((name, count) for name, count in wanted.items() if count != most)
        texts = {
            "Rounds": str(most),
            "Section rounds": SETTINGS["Section rounds"].notation.write(others),
        }
        self.set(texts, logged)

    def draw_seed(self) -> None:
        if "Seed" not in self.contents.setup.typed:
            self.set({"Seed": str(int.from_bytes(os.urandom(4)) % 900_000 + 100_000)}, logged=False)

    def change_players(self, players: Iterable[Player]) -> None:
        changed = {player.id: player for player in players}
        kept = tuple(changed.pop(player.id, player) for player in self.event.players)
        self.event = replace(self.event, players=(*kept, *changed.values()))

    def add_games(self, games: Iterable[Game]) -> None:
        self.event = replace(self.event, games=(*self.event.games, *games))

    def change_games(self, changed: Mapping[Game, Game]) -> None:
        self.event = replace(self.event, games=tuple(changed.get(g, g) for g in self.event.games))

    def put_round(self, section: Section, round_: int, games: Sequence[Game]) -> None:
        """These rows take the place of the round's. Those without a board get one."""
        others = [g for g in self.event.games if (g.section, g.round) != (section.name, round_)]
        taken = {g.board for g in others if g.round == round_ and g.board}
        taken |= {p.fixed_board or 0 for p in self.event.players if p.section != section.name}
        first = first_boards(self.sections)[section.name]
        self.event = replace(
            self.event, games=(*others, *with_boards(section, games, first, taken))
        )

    def number_boards(self) -> None:
        lacking = {(g.section, g.round) for g in self.event.games if g.is_pairing and not g.board}
        for name, round_ in sorted(lacking):
            section = self.section(name)
            self.put_round(section, round_, section.games_of(round_))

    def number_players(self, section: Section) -> None:
        if numbering := system_of(section.settings).numbers:
            numbers = numbering(section)
            own = (p for p in section.players if p.section == section.name)
            self.change_players(
                replace(p, number=numbers[p.id]) for p in own if p.number != numbers[p.id]
            )

    def refuse_a_broken_playoff(self) -> None:
        """After the last round there can only be a playoff, and its games must fit the bracket."""
        place = self.contents.setup.place("Rounds")
        for section in self.sections:
            rounds, paired = section.settings.rounds, section.paired_rounds
            was = self.contents.memory.rounds.get(section.name, rounds)
            if was < paired and was != rounds and any(p.playoff_seed for p in section.players):
                text = f"The playoff has begun, so this must stay {was}. Or undo the playoff first."
                raise Refused(Fault(place, text))
            if paired <= rounds:
                continue
            bracket = playoff_of(section) if section.settings.playoff != "none" else None
            if bracket is None:
                text = f"Results goes up to round {paired}, but Setup has {rounds} and no playoff."
                raise Refused(Fault(place, text))
            for game in bracket.stray[:1]:
                text = (
                    f"{game_text(game, section.labels)} in round {game.round} would not fit the "
                    "playoff bracket. To change an earlier playoff result, or who is in the "
                    "bracket, first undo the rounds that followed."
                )
                raise Refused(Fault(self.contents.results.place(game), text))

    def save(self, show: str = "", extra: Callable[[Dresser], None] | None = None) -> None:
        self.refuse_a_broken_playoff()  # or the next action could not read what this one wrote
        self._fix_what_play_fixes()
        self.desk.progress("Drawing the sheets...")
        self.contents.wishes.know_players(self.event.players)
        self.contents.write(self.event, self.sections, self.standings, self.lines, extra)
        if show:
            self.desk.book.show(show)

    def save_if_changed(self) -> None:
        if self.lines or self.contents.is_behind(self.event):
            self.save()

    def reply(
        self,
        done: str = "",
        tables: Sequence[Table] = (),
        records: Sequence[Sequence[object]] = (),
        opened: Path | None = None,
    ) -> Reply:
        notes = dict.fromkeys([*self.notes, *map(str, self.shut_out)])
        return Reply(done, list(notes), tables, records, opened)

    def _fix_what_play_fixes(self) -> None:
        """Write down what was left to the field, so that a late entry cannot shift it."""
        filled, typed = self.contents.memory.filled, self.contents.typed_settings()
        if not self.started:
            self.set({label: "" for label, text in filled.items() if typed.get(label) == text})
            filled.clear()
            return
        begun = [section for section in self.sections if section.paired_rounds]
        for section in begun:
            self.number_players(section)
        if "Rounds" not in typed and not system_of(self.event.settings).rounds_are_limited:
            self.set_rounds({}, logged=False)
        if len(self.sections) == 1 and (suggest := system_of(self.event.settings).suggestions):
            chosen, own = unusual_settings(suggest(self.sections[0])), self.contents.setup.typed
            self.set(
                {k: text for k, text in chosen.items() if k not in own and k != "Rounds"}, False
            )
        filled |= {k: text for k, text in self.contents.typed_settings().items() if k not in typed}
