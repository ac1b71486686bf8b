"""The exact whole-field matching that the Swiss systems share, and its reasons in words."""

from pairingsheet.pairing.matching.best import Matched, best_round

__all__ = ["Matched", "best_round"]
