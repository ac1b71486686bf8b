"""A team trophy is never given by the order of a list alone."""

from tests.support.organizer import Organizer

PLAYERS = [("Ada", 1900, "Oak"), ("Ben", 1800, "Elm"), ("Cy", 1700, "Yew"), ("Dee", 1600, "Fir")]


def test_level_teams_are_named_until_the_organizer_decides(tmp_path):
    event = Organizer.start(tmp_path, "club", "Team column=Club", "Rounds=1", players=PLAYERS)
    games = event.table("pair")
    event.type_results("1-0", "1-0")
    first, second = (game["player1"] for game in games)
    clubs = {name: club for name, _, club in PLAYERS}
    shown = " ".join(event.do("prizes", "--add", "Cup;Team;").out.split())
    assert "are level on everything for Cup" in shown
    event.do("edit", second, "Tie order=1")
    event.do("edit", first, "Tie order=2")
    shown = event.do("prizes").out
    assert "Not settled" not in shown
    [winner] = (line for line in shown.splitlines() if "Cup" in line)
    assert clubs[second] in winner
