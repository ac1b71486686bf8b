"""Scores and tie-breaks of Go tournaments: McMahon, and Swiss."""

from pairingsheet.ranking.go.scoring import GO_SWISS, MCMAHON
from pairingsheet.ranking.go.starts import bar_of, rank_of, start_scores, suggested_bar

__all__ = ["GO_SWISS", "MCMAHON", "bar_of", "rank_of", "start_scores", "suggested_bar"]
