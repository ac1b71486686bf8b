"""The team events with known answers, unpacked from ../shared/data/teams."""

import json
import tarfile
from fractions import Fraction
from functools import cache

from pairingsheet.rules.sections import sections_of
from tests.support.data import DATA
from tests.support.trf import event_of

TEAMS = DATA / "teams"


def section_in(text, name="teams.trf"):
    [section] = sections_of(event_of(text, name))
    return section


@cache
def packed_events(archive):
    """Return each event's name, its TRF text and its answers."""
    with tarfile.open(TEAMS / archive) as tar:
        texts = {m.name: tar.extractfile(m).read().decode() for m in tar if m.isfile()}
    return [
        (name, text, json.loads(texts[name.replace(".trf", ".json")], parse_float=Fraction))
        for name, text in sorted(texts.items())
        if name.endswith(".trf")
    ]


@cache
def generated_events():
    events = [
        (n, section_in(text, n), answers) for n, text, answers in packed_events("generated.tar.xz")
    ]
    assert len(events) == 64
    return events
