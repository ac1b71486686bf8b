"""The workbook's format number: the lowest at which every version reads it rightly."""

from collections.abc import Mapping, Sequence

from pairingsheet.event.events import Event
from pairingsheet.event.problems import Refused, SettingCell
from pairingsheet.event.results import LOSS, ZERO_BYE
from pairingsheet.event.sections import Section
from pairingsheet.event.settings import Settings
from pairingsheet.rules.sections import sections_of
from pairingsheet.systems.reading import read_setup
from pairingsheet.systems.registry import SETTINGS, system_of

NEWEST_FORMAT = 2
_LATER_TIE_BREAKS = frozenset(
    {"OWP", "OOWP", "H2H", "LATE", "MM", "SOLK", "CUM", "OCUM", "MED", "KASH", "USSB"}
)
# What format 1 knew. These three are never added to.
FIRST_SYSTEMS = frozenset(
    {"club", "dutch", "round-robin", "match", "magic", "knockout", "mcmahon", "go-swiss", "elo"}
)
FIRST_WITH_MATCHES = frozenset({"match", "magic", "knockout"})
# fmt: off
FIRST_LABELS = frozenset({
    "Name", "Date", "Place", "Format", "Description", "System", "Rounds", "Tie-breaks",
    "Pairing method", "Numbers by", "Cycles", "Best of", "First colour", "Acceleration",
    "Late entries", "Missed rounds", "Playoff", "Third place", "Seed", "Win points", "Draw points",
    "Loss points", "Forfeit points", "Bye points", "Absence points", "Percentage floor",
    "Day one rounds", "Day two points", "Unrated rating", "Rating K", "K", "Start ratings",
    "Start from", "Bar", "Floor", "Rank by", "Round down", "Unplayed counts half", "Clubs apart",
    "Countries apart", "Handicap by", "Handicap reduction", "Handicap ceiling", "No handicap above",
    "Komi", "Handicap komi", "Round minutes", "Draft first", "Section rounds", "Section boards",
    "Team column", "Team size", "Theme colour", "Paper", "Logo", "End date", "Country",
    "Chief arbiter", "Deputy arbiters", "Time control", "Round dates", "EGD class",
    "Thinking minutes",
})
# fmt: on


def format_of(event: Event, sections: Sequence[Section]) -> int:
    """Return 1 if the first version would find the same settings in each section, and else 2."""
    setup = event.setup
    if not {setup.shared.system, *(s.settings.system for s in sections)} <= FIRST_SYSTEMS:
        return 2
    codes = {code for section in sections for code in section.settings.tie_breaks}
    if setup.info.ages_on or codes & _LATER_TIE_BREAKS:
        return 2
    if _has_later_words(event) or any(map(_drafts_or_counts_games, sections)):
        return 2
    known = {
        c: text for c, text in setup.typed.items() if not c.section and c.label in FIRST_LABELS
    }
    if known == setup.typed:
        return 1
    try:
        as_first_read = sections_of(event._replace(setup=read_setup(known)))
    except Refused:
        return 2
    return 1 if list(map(_in_force, as_first_read)) == list(map(_in_force, sections)) else 2


def _has_later_words(event: Event) -> bool:
    """Whether a round is a loss without an opponent, or a zero bye that is no absence."""
    missed = event.setup.typed.get(SettingCell("Missed rounds"), "").casefold()
    return (
        missed in ("absent", "loss")
        or any(LOSS in player.booked.values() for player in event.players if player.booked)
        or any(game.second is None and game.result in (LOSS, ZERO_BYE) for game in event.games)
    )


def _drafts_or_counts_games(section: Section) -> bool:
    settings = section.settings
    counts_games = settings.best_of and settings.system not in FIRST_WITH_MATCHES
    return bool(counts_games) or any(player.pod for player in section.players)


def idle_settings(saved_format: int, typed: Mapping[SettingCell, str]) -> list[SettingCell]:
    """List what a workbook of format 1 has kept on Setup without effect, and would now obey."""
    system = typed.get(SettingCell("System"), "club").casefold()
    own = any(cell.section for cell in typed)
    idle = saved_format == 1 and system in ("club", "round-robin", "elo") and not own
    return (
        [SettingCell("Best of")] if idle and typed.get(SettingCell("Best of"), "0") != "0" else []
    )


def _in_force(section: Section) -> Settings:
    texts = system_of(section.settings).automatic_settings(section)
    rows = ((SETTINGS[label], text) for label, text in texts.items())
    return section.settings.with_values(**{row.field: row.format.read(text) for row, text in rows})
