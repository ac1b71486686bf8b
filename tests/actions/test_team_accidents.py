"""A team event's boards survive a click that is cut short, and anything done in any order."""

import random
from contextlib import suppress

import pytest

from pairingsheet.actions.context import ActionContext
from pairingsheet.actions.output.showing import update_sheets
from pairingsheet.actions.players import roster
from pairingsheet.actions.rounds import pairing, rearrange
from pairingsheet.actions.rounds.results import enter_result
from pairingsheet.actions.rounds.teams import set_line_up
from pairingsheet.event.matches import result_of_boards
from pairingsheet.event.problems import Refused
from pairingsheet.event.results import Kind
from pairingsheet.sheets.event_sheets import EventSheets
from tests.actions.test_team_events import PEOPLE, start, type_on_boards
from tests.sheets.test_interruptions import cut_short, uninterrupted
from tests.support.events import Table


def test_pairing_cut_short_at_any_call_loses_no_board(tmp_path):
    organizer = start(tmp_path, rows=PEOPLE[:9])
    organizer.do("pair")
    type_on_boards(organizer, "Result", "1:0", "draw")
    right = set(EventSheets(uninterrupted(organizer, pairing.pair_next_round)).typed.games)
    for book, call in cut_short(organizer, pairing.pair_next_round):
        with suppress(Refused):  # the round was complete
            pairing.pair_next_round(ActionContext(book))
        update_sheets(ActionContext(book))
        assert set(EventSheets(book).typed.games) == right, call


def random_step(chance, table, event):
    team, other = (chance.choice([p for p in event.players if not p.team]) for _ in "12")
    people = [p for p in event.players if p.team]
    person, name = chance.choice(people), f"New {len(event.players)}"
    matches = [game for game in event.games if game.parts]
    if matches and chance.random() < 0.35:
        match = chance.choice(matches)
        on_board = (match.board, chance.randint(1, 2)), chance.choice(["1-0", "0-1F", "adj", ""])
        whole = match.board, chance.choice(["1-1", "2-0F", ""])
        return enter_result, *chance.choice([on_board, on_board, whole]), match.round
    if chance.random() < 0.3:
        for row, cells in table.rows("Boards").items() if matches else ():
            if cells["Result"] in (None, "adjourned"):
                table.type("Boards", row, Result=chance.choice(["1-0", "0-1", "½-½"]))
        return (pairing.pair_next_round,)
    return chance.choice(
        [
            (set_line_up, team.name, [p.name for p in chance.sample(people, 2)]),
            (set_line_up, team.name, ["-", person.name]),
            (rearrange.swap_players, team.name, other.name),
            (rearrange.flip_colours, team.name),
            (rearrange.repair_round,),
            (pairing.undo_round,),
            (roster.withdraw, [chance.choice([team, person, person]).name]),
            (roster.add_player, name, [f"Team={chance.choice([team.name, f'{name} team'])}"]),
            (roster.edit_player, person.name, [f"Team={team.name}"]),
            (roster.edit_player, chance.choice([team, person]).name, [f"Name={name} {person.id}"]),
        ]
    )


def play_at_random(system, seed, steps):
    chance = random.Random(seed)
    rows = [{"Name": name, "Team": team, "Rating": rating} for name, team, rating in PEOPLE]
    table = Table(rows, system, Boards=2, Rounds=3, Playoff=2, Late_entries="open")
    table.pair()
    event = table.opened.event
    for _ in range(steps):
        action, *arguments = random_step(chance, table, event)
        try:
            table.do(action, *arguments, yes=True)
        except Refused:
            continue
        opened = table.open(yes=False)
        event = opened.event
        assert not opened.sheets.is_out_of_date(event, opened.sections), (action, arguments)
        for match in event.games:
            given = result_of_boards(match.parts)
            assert given.kind is Kind.PENDING or given.score == match.result.score


@pytest.mark.parametrize(("system", "seed"), [("team-swiss", 0), ("team-round-robin", 1)])
def test_what_each_action_writes_is_read_back_unchanged(system, seed):
    play_at_random(system, seed, 25)
