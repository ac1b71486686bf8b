"""Whatever an organizer does, in whatever order, the record stays sound."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from pairingsheet.actions import (
    length,
    pair,
    play,
    players,
    questions,
    rearrange,
    undo,
    wishes,
)
from pairingsheet.books.file import FileBook
from pairingsheet.event.faults import Refused
from pairingsheet.event.results import Kind
from pairingsheet.pairing.systems import SYSTEMS, system_of
from pairingsheet.ranking.scorecards import points_for
from tests.support.events import Table, letters

STEPS = 45


class Organizer:
    def __init__(self, system, seed):
        self.chance = chance = random.Random(f"{system} {seed}")
        self.sections = ["Open", "Junior"] if seed % 3 == 2 else [""]
        rows = [
            {"Name": name, "Rating": chance.randrange(1000, 2200), "Section": section}
            for name, section in zip(
                letters(chance.randint(7, 13)), self.sections * 13, strict=False
            )
        ]
        playoff = chance.choice(["none", "3", "4"])
        self.table = Table(rows, system, Seed=seed, Rounds=4, Late_entries="open", Playoff=playoff)
        self.arrivals = 0

    def somebody(self):
        return self.chance.choice(self.table.ledger.event.players).name

    def result(self):
        if self.table.ledger.event.settings.best_of:
            return self.chance.choice(["2-0", "2-1", "1-2", "0-2", "1-1-1", "2-0F"])
        return self.chance.choice(["1-0", "0-1", "1-0", "0-1", "½-½", "0-1F", "adjourned"])

    def step(self):
        """Gives the games whose result this step may change or remove."""
        table, chance, somebody = self.table, self.chance, self.somebody
        games = [game for game in table.ledger.event.games if game.second]
        roll = chance.random()
        if roll < 0.2:
            table.play(seed=chance.random())
            table.do(play.update_sheets, yes=True)
        elif roll < 0.3 and games:
            game = chance.choice(games)
            table.do(play.enter_result, game.board, self.result(), game.round, game.section)
            return [game]
        elif roll < 0.34:
            newest = {s.name: s.paired_rounds for s in table.ledger.sections}
            table.do(undo.undo_round, yes=True)
            return [game for game in games if game.round == newest[game.section]]
        elif roll < 0.4:
            self.arrivals += 1
            cells = [f"Section={chance.choice(self.sections)}"]
            table.do(players.add_player, f"Late {self.arrivals}", cells)
        else:
            kind, round_ = chance.choice(["zero", "half", "full"]), str(chance.randint(1, 4))
            action, *arguments = chance.choice(
                [
                    *[(pair.pair_next_round,)] * 7,
                    *[(rearrange.repair_round,)] * 2,
                    (players.withdraw, [somebody()]),
                    (players.bring_back, [somebody()]),
                    (players.book_byes, [somebody()], kind, round_),
                    (wishes.add_wish, [somebody(), somebody()], round_),
                    (players.move_to_section, [somebody()], chance.choice(self.sections)),
                    (rearrange.swap_players, somebody(), somebody()),
                    (rearrange.flip_colours, somebody()),
                    (rearrange.give_bye, somebody()),
                    (length.change_rounds, str(chance.randint(3, 6))),
                    (questions.explain, somebody()),
                    (questions.player_card, somebody()),
                ]
            )
            table.do(action, *arguments, yes=True)
        return []


def finished(games):
    over = (game for game in games if game.second and game.result.kind is not Kind.PENDING)
    return {(game.round, game.players, game.result) for game in over}


def assert_points_add_up(ledger):
    for standings in ledger.standings:
        section, rounds = standings.scores.section, standings.scores.rounds
        games = [game for game in section.games if game.round <= rounds]
        outcomes = [
            (g.result, o)
            for g in games
            for o in (g.result.first, g.result.second)[: len(g.players)]
        ]
        missed = rounds * len(section.players) - len(outcomes)
        handed_out = sum(
            points_for(result, outcome, section.settings) for result, outcome in outcomes
        )
        total = handed_out + missed * section.settings.absence_points
        assert sum(card.points for card in standings.scores.cards.values()) == total
        if not system_of(section.settings).start_scores:
            assert sum(standings.points.values()) == total


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_record_stays_sound(system, seed, tmp_path, monkeypatch):
    organizer, written = Organizer(system, seed), []
    table, write = organizer.table, pair.Ledger.save

    def save(ledger, *args):
        write(ledger, *args)
        written[:] = [ledger.event]

    monkeypatch.setattr(pair.Ledger, "save", save)
    for _ in range(STEPS):
        before, sheets = table.ledger.event.games, table.snapshot()
        try:
            touched = organizer.step()
        except Refused:
            assert table.snapshot() == sheets
            continue
        ledger = table.ledger
        seats = Counter(
            (game.round, player) for game in ledger.event.games for player in game.players
        )
        assert set(seats.values()) <= {1}
        assert finished(before) - finished(touched) <= finished(ledger.event.games)
        assert_points_add_up(ledger)
        for event in written:
            assert (ledger.event.settings, ledger.event.players) == (event.settings, event.players)
            assert Counter(ledger.event.games) == Counter(event.games)
        assert not ledger.lines
    with suppress(Refused):
        table.pair(yes=True)
    event = table.ledger.event
    table.book.save(tmp_path / "event.xlsx")
    table.book = FileBook.open(tmp_path / "event.xlsx")
    assert table.ledger.event == event
    checked = table.check()
    assert not checked.differs, checked.notes
