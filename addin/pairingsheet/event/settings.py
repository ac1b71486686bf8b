"""The Setup sheet as plain values. Each system starts from its own copy of these defaults."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pairingsheet.event.results import ABSENT, Result


@dataclass(frozen=True)
class Settings:
    name: str = ""
    date: str = ""  # YYYY-MM-DD where it is a date, else as typed
    end_date: str = ""
    place: str = ""
    country: str = ""
    format: str = ""
    description: str = ""

    system: str = "club"
    rounds: int = 0  # without the playoff; 0 until chosen, but always chosen in a `Section`
    seed: int = 0
    tie_breaks: tuple[str, ...] = ()
    pairing_method: str = ""  # each system lists its own

    win_points: Fraction = Fraction(1)
    draw_points: Fraction = Fraction(1, 2)
    loss_points: Fraction = Fraction(0)
    forfeit_points: Fraction = Fraction(0)  # for losing without play
    bye_points: Fraction | None = None  # None: a win's
    absence_points: Fraction = Fraction(0)

    late_entries: bool = True
    missed_rounds: Result = ABSENT  # what a late entry gets for each
    draft_first: bool = False
    round_minutes: int = 50
    section_rounds: tuple[tuple[str, int], ...] = ()
    section_boards: tuple[tuple[str, int], ...] = ()  # each section's first board

    playoff: int | Literal["none", "undefeated", "official", "all"] = "none"
    third_place: bool = False

    theme: str = "1F4E79"  # RRGGBB
    paper: Literal["A4", "Letter"] = "A4"
    logo: str = ""  # a picture file
    team_column: str = ""  # the Roster heading that names the teams; blank for no team scores
    team_size: int = 4

    # Chess
    first_colour: Literal["lot", "white", "black"] = "lot"
    acceleration: Literal["none", "baku"] = "none"
    cycles: int = 1
    numbers_by: Literal["rating", "lot"] = "rating"
    unrated_rating: int | None = None  # stands in for a missing rating in tie-breaks
    rating_k: int = 20  # for the expected rating change
    chief_arbiter: str = ""
    deputy_arbiters: tuple[str, ...] = ()
    time_control: str = ""
    round_dates: tuple[str, ...] = ()

    # Card games
    best_of: int = 0  # games in a match; 0 where a result is a single game
    percentage_floor: Fraction = Fraction(1, 3)
    day_one_rounds: int | None = None
    day_two_points: Fraction | None = None  # needed to go on after day one

    # Go; ranks as in `Player.rank`
    start_from: Literal["rating", "rank"] = "rating"
    bar: int | None = None  # None: the suggested one
    floor: int = -20
    round_down: bool = False
    unplayed_counts_half: bool = False  # inside SOS and its family
    rank_by: Literal["score", "wins"] = "score"
    clubs_apart: bool = True
    countries_apart: bool = True
    handicap_by: Literal["none", "score", "rank"] = "none"
    handicap_reduction: int = 1
    handicap_ceiling: int = 9
    no_handicap_above: int = 0
    komi: Fraction = Fraction(13, 2)
    handicap_komi: Fraction = Fraction(1, 2)
    egd_class: str = ""
    thinking_minutes: int | None = None

    # Elo ladder
    k: float = 50
    start_ratings: Literal["typed", "equal", "opening game"] = "typed"

    @property
    def points_for_bye(self) -> Fraction:
        return self.win_points if self.bye_points is None else self.bye_points

    def komi_for(self, handicap: int) -> Fraction:
        return self.handicap_komi if handicap else self.komi
