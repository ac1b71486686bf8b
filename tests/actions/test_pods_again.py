"""Drawing the pods again after somebody has left."""

from tests.support.organizer import Organizer


def test_whoever_left_before_round_one_loses_their_seat(tmp_path):
    event = Organizer.start(tmp_path, "magic")
    event.do("make-pods")
    event.do("withdraw", "Ada Lane")
    event.do("make-pods", "--yes")
    roster = event.sheet("Roster")
    seats = dict(zip(roster.values("Name"), roster.values("Draft seat"), strict=True))
    assert seats.pop("Ada Lane") is None
    assert sorted(seats.values()) == list(range(1, 9))
