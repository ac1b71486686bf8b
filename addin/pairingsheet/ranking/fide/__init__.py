"""FIDE's individual tie-breaks: Handbook C.07, edition of 1 March 2026."""

from functools import partial

from pairingsheet.ranking.fide.codes import tie_break
from pairingsheet.ranking.fide.rating_change import rating_extras
from pairingsheet.ranking.figures import Scoring

SWISS = Scoring(partial(tie_break, all_play_all=False), extras=rating_extras)
ROUND_ROBIN = Scoring(partial(tie_break, all_play_all=True), extras=rating_extras)
