"""What TRF's columns cannot hold, kept in comment lines that other programs skip.

A note is `### pairingsheet` and a JSON object. It only ever adds to what the records say: one
that no longer fits them, because another program has changed the file, is passed over.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pairingsheet.event.events import Event
from pairingsheet.event.games import Game
from pairingsheet.event.limits import MAX_PLAYERS, MAX_ROUNDS
from pairingsheet.event.options import DutchOptions, RatingOptions, RoundRobinOptions
from pairingsheet.event.players import Player
from pairingsheet.event.results import ABSENT, ADJOURNED, DRAW, UNPAIRED
from pairingsheet.event.settings import Settings
from pairingsheet.event.setup import Setup
from pairingsheet.exchange.trf.lines import Records
from pairingsheet.exchange.trf.player_lines import NAME_WIDTH, title_code

Note = Mapping[str, Any]

BLANK = Setup(Settings(options=(RatingOptions(), DutchOptions(), RoundRobinOptions())))
_START = "### pairingsheet "
_ROUNDS = range(1, MAX_ROUNDS + 1)
_EVENT_TEXTS = ("name", "place", "country", "chief_arbiter", "time_control")
_EVENT_FIELDS: dict[str, range | None] = {  # None: any text
    "format": None,
    "description": None,
    "seed": range(-(2**63), 2**63),
    "unrated_rating": range(10_000),
    "rating_k": range(1000),
    "round_minutes": range(10_000),
}
_FIDE_TITLES = ("GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")
_PLAYER_FIELDS: dict[str, range | None] = {
    "club": None,
    "first_round": _ROUNDS,
    "last_round": range(MAX_ROUNDS + 1),
    "tie_order": range(MAX_PLAYERS + 1),
    "fixed_board": range(1, MAX_PLAYERS + 1),
}
_STAND_INS = {"adjourned": (ADJOURNED, DRAW), "unpaired": (UNPAIRED, ABSENT)}


def plain(text: str, width: int | None = None) -> str:
    """Return the text as printable ASCII on one line, which every program lays out alike."""
    if not text.isascii():
        from anyascii import anyascii

        text = anyascii(" ".join(text.split()))
    return " ".join(re.sub("[^!-~]", " ", text).split())[:width].strip()


def federation_code(country: str) -> str:
    """Return a three-letter code in capitals, or nothing: Austria cut short means Australia."""
    return country.upper() if re.fullmatch("[A-Za-z]{3}", country) else ""


def written_texts(player: Player) -> dict[str, str]:
    """Return the name, federation and title as record 001 has them, by `Player` field."""
    title = title_code(player.title)
    return {
        "name": plain(player.name, NAME_WIDTH),
        "country": federation_code(player.country),
        "title": title if title in _FIDE_TITLES else "",
    }


def event_note(setup: Setup) -> list[str]:
    values = BLANK.values() | setup.values()
    note = _changed(values, BLANK.values(), _EVENT_FIELDS)
    note |= {f: values[f] for f in _EVENT_TEXTS if plain(values[f]) != values[f]}
    if any(plain(name) != name for name in setup.info.deputy_arbiters):
        note["deputy_arbiters"] = setup.info.deputy_arbiters
    return [_START + json.dumps(note)] if note else []


def player_note(number: int, player: Player, games: list[Game], kind: str = "player") -> list[str]:
    """Return the comment line about a player, if one is needed.

    The organizer's own columns stay out: they may hold addresses, and this file is sent on.
    """
    own, blank = ({f: getattr(p, f) for f in _PLAYER_FIELDS} for p in (player, Player(0, "")))
    note = _changed(own, blank, _PLAYER_FIELDS)
    for field, written in written_texts(player).items():
        if (text := getattr(player, field)) != written:
            note[field] = text
    for word, (result, _) in _STAND_INS.items():
        if rounds := [game.round for game in games if game.result == result]:
            note[word] = rounds
    return [_START + json.dumps({kind: number} | note)] if note else []


def with_notes(event: Event, records: Records, kind: str = "player") -> Event:
    """Apply the notes on the event and on its players, which are of this `kind` or teams."""
    notes: dict[int | None, Note] = {}
    for line in records.lines("###"):
        if line.text.startswith(_START):
            with suppress(ValueError, TypeError, AttributeError, RecursionError):
                note = json.loads(line.text.removeprefix(_START))
                json.dumps(note, ensure_ascii=False).encode()  # no half characters
                if kind in note or not note.keys() & {"player", "team"}:
                    notes[note.get(kind)] = note
    if not notes:
        return event
    paired: dict[int, list[int]] = {}
    for game in event.games:
        for player in game.players if game.is_pairing else ():
            paired.setdefault(player, []).append(game.round)
    players = {p.id: _player(p, notes.get(p.id, {}), paired.get(p.id, [])) for p in event.players}
    games = (_game(game, notes.get(game.first, {})) for game in event.games)
    return replace(
        event,
        setup=_setup(event.setup, notes.get(None, {})),
        players=tuple(players.values()),
        games=tuple(
            game
            for game in games
            if game.result != ABSENT or players[game.first].is_entered_for(game.round)
        ),
    )


def _changed(values: Note, blank: Note, fields: Mapping[str, object]) -> dict[str, Any]:
    return {field: values[field] for field in fields if values[field] != blank[field]}


def _valid(note: Note, fields: Mapping[str, range | None]) -> dict[str, Any]:
    return {
        field: note[field]
        for field, allowed in fields.items()
        if type(note.get(field)) is (str if allowed is None else int)
        and (allowed is None or note[field] in allowed)
    }


def _spells(full: object, written: str) -> bool:
    """Return True if `written` is how the file spells `full`."""
    return isinstance(full, str) and plain(full).upper() == written.upper()


def _setup(setup: Setup, note: Note) -> Setup:
    changes = _valid(note, _EVENT_FIELDS)
    changes |= {f: note[f] for f in _EVENT_TEXTS if _spells(note.get(f), setup.values()[f])}
    if isinstance(deputies := note.get("deputy_arbiters"), list):
        changes["deputy_arbiters"] = tuple(
            next((full for full in deputies if _spells(full, name)), name)
            for name in setup.info.deputy_arbiters
        )
    return setup.with_values(**changes)


def _player(player: Player, note: Note, paired: list[int]) -> Player:
    changes = _valid(note, _PLAYER_FIELDS)
    texts = _valid(note, dict.fromkeys(written_texts(player)))
    for field, written in written_texts(replace(player, **texts)).items():
        if field in texts and written.upper() == getattr(player, field).upper():
            changes[field] = texts[field]
    noted = replace(player, **changes)
    if all(noted.is_entered_for(round_) for round_ in paired):
        return noted
    return replace(noted, first_round=player.first_round, last_round=player.last_round)


def _game(game: Game, note: Note) -> Game:
    for word, (result, written) in _STAND_INS.items():
        rounds = note.get(word)
        if isinstance(rounds, list) and game.round in rounds and game.result == written:
            return replace(game, result=result)
    return game
