"""Changing the posted round: Swap, Flip colours, Give bye and Repair round."""

from collections.abc import Sequence
from dataclasses import replace

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.event.faults import Refused, refusing
from pairingsheet.event.games import Game
from pairingsheet.event.log import What
from pairingsheet.event.players import Player
from pairingsheet.event.results import Kind
from pairingsheet.event.sections import Section
from pairingsheet.event.values import read_number
from pairingsheet.pairing.cautions import broken_rules, dead_end
from pairingsheet.pairing.next_round import absences, entrants_of
from pairingsheet.pairing.repair import repaired_round
from pairingsheet.pairing.rounds import Request
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_of
from pairingsheet.reports.pairings import game_text
from pairingsheet.sheets.results import read_stones
from pairingsheet.sheets.rounds import ROUNDS


def swap_players(desk: Desk, one: str, other: str) -> Reply:
    ledger = open_ledger(desk)
    return _swap(ledger, ledger.player(one), ledger.player(other))


def flip_colours(desk: Desk, name: str) -> Reply:
    ledger = open_ledger(desk)
    player = ledger.player(name)
    section = ledger.section(player.section)
    game = _open_game_of(section, player)
    if game.second is None:
        raise Refused(f"{player.name} has no opponent in round {game.round}.")
    return _swap(ledger, section.by_id[game.first], section.by_id[game.second])


def give_bye(desk: Desk, name: str) -> Reply:
    """The player who had the bye takes this one's seat."""
    ledger = open_ledger(desk)
    player = ledger.player(name)
    section = ledger.section(player.section)
    byes = [g for g in section.games_of(section.paired_rounds) if g.result.kind is Kind.BYE]
    if not byes:
        raise Refused("This round has no bye to move. To excuse a player, book them a bye.")
    return _swap(ledger, player, section.by_id[byes[0].first])


def set_handicap(desk: Desk, name: str, stones: str, komi: str = "") -> Reply:
    """For one game, as the columns Handicap and Komi on Results do. A blank komi is Setup's."""
    ledger = open_ledger(desk)
    player = ledger.player(name)
    section = ledger.section(player.section)
    game = _open_game_of(section, player)
    if game.second is None or not system_of(section.settings).has(Topic.GO):
        raise Refused("Only a game of Go has a handicap.")
    with refusing():
        changed = replace(game, handicap=read_stones(stones) or 0, komi=read_number(komi))
    games = [changed if row == game else row for row in section.games_of(game.round)]
    _revise(ledger, section, games, "The handicap or the komi was changed.")
    return _show(ledger, [section.name])


def _open_game_of(section: Section, player: Player) -> Game:
    round_ = section.paired_rounds
    game = next((game for game in section.games_of(round_) if player.id in game.players), None)
    if game is None:
        raise Refused(f"{player.name} is not in the newest round.")
    if game.has_result:
        raise Refused(f"{player.name}'s game already has a result. Clear it on Results first.")
    return game


def _swap(ledger: Ledger, one: Player, other: Player) -> Reply:
    if one.id == other.id or one.section != other.section:
        raise Refused("That takes two different players of one section.")
    section = ledger.section(one.section)
    round_, system = section.paired_rounds, system_of(section.settings)
    old = {_open_game_of(section, one), _open_game_of(section, other)}
    if len(old) > 1 and round_ > section.settings.rounds:
        raise Refused("The bracket decides who meets whom in a playoff.")
    exchange = {one.id: other.id, other.id: one.id}

    def swapped(game: Game) -> Game:
        first, second = exchange.get(game.first, game.first), game.second
        second = second and exchange.get(second, second)
        if second and len(old) > 1 and system.has(Topic.GO):  # strength decides colour and stones
            first, second, stones = system.seat(Request(section, round_, ()), first, second)
            return replace(game, first=first, second=second, handicap=stones, komi=None)
        return replace(game, first=first, second=second)

    games = [swapped(game) if game in old else game for game in section.games_of(round_)]
    _revise(ledger, section, games, f"{one.name} and {other.name} changed places.")
    return _show(ledger, [section.name])


def repair_round(desk: Desk, section: str | None = None) -> Reply:
    """Take in who has arrived or left, and move as few boards as possible."""
    ledger = open_ledger(desk)
    if ledger.shut_out:
        raise Refused(*ledger.shut_out)
    asked = ledger.sections if section is None else [ledger.section(section)]
    names = [each.name for each in asked if 0 < each.paired_rounds <= each.settings.rounds]
    if not names:
        raise Refused("There is no round to repair. In a playoff, enter a forfeit instead.")
    repaired = [name for name in names if _repair(ledger, ledger.section(name))]
    if not repaired:
        ledger.save_if_changed()
        return ledger.reply("The round fits the Roster as it is. Nothing needs repair.")
    return _show(ledger, repaired)


def _repair(ledger: Ledger, section: Section) -> bool:
    round_, name = section.paired_rounds, section.name
    rows = section.games_of(round_)
    busy = {
        p for g in ledger.event.games if g.round == round_ and g.section != name for p in g.players
    }
    late = {p.id for p in section.players if p.first_round == round_ + 1} - busy
    present = tuple(replace(p, first_round=round_) if p.id in late else p for p in section.players)
    section = replace(section, players=present)
    awarded = [
        row
        for row in rows
        if row.result.kind in (Kind.HALF_BYE, Kind.FULL_BYE) and row.first not in late
    ]
    away = {row.first for row in awarded} | busy
    games = repaired_round(
        section, round_, [p for p in entrants_of(section, round_) if p not in away]
    )
    if {game for game in games if game.is_pairing} == {row for row in rows if row.is_pairing}:
        return False
    seated = {player for game in games for player in game.players}
    games += [row for row in rows if not row.is_pairing and row.first not in seated]
    games += absences(section, round_, games)
    ledger.change_players(section.by_id[id_] for id_ in late & seated)
    _revise(ledger, ledger.section(name), games, "Repaired.", propose=True)
    return True


def _revise(
    ledger: Ledger, section: Section, games: Sequence[Game], how: str, propose: bool = False
) -> None:
    round_, name, before = section.paired_rounds, section.name, section
    ledger.put_round(section, round_, games)
    section, system = ledger.section(name), system_of(section.settings)
    old, new = before.games_of(round_), section.games_of(round_)
    come = [game for game in new if game not in old]

    def text(game: Game) -> str:
        board = f"{system.words.board} {game.board}: " if game.second else ""
        return board + game_text(game, before.labels)

    changes = "\n".join(map(text, come))
    cautions = broken_rules(Request(section, round_, ()), come)
    if cautions:
        question = "\n".join([changes, "", *cautions, "Make this change all the same?"])
        ledger.desk.insist(f"overrule {name}", question)
    elif propose:
        ledger.desk.confirm(f"repair {name}", f"{changes}\n\nAll other games stay. Do this?")
    gone = "; ".join(text(game) for game in old if game not in new)
    ledger.record(What.CHANGED, how, name, round_, old=gone, new="; ".join(map(text, come)))
    for caution in cautions:
        ledger.record(What.OVERRULED, caution, name, round_)
    if not (ledger.desk.attended and (propose or cautions)):  # else they have just seen it
        ledger.notes += [
            f"Round {round_} is changed, so print it again. New:\n{changes}",
            *cautions,
        ]
    ledger.notes += dead_end(section)
    if system.has(Topic.DUTCH):
        ledger.notes.append("FIDE allows few changes to a published pairing (C.04.2, 4.4).")


def _show(ledger: Ledger, names: Sequence[str]) -> Reply:
    ledger.save(ROUNDS)
    tables = [ledger.newest_pairings(ledger.section(name)) for name in names]
    return ledger.reply(tables=tables)
