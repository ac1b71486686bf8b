"""Pairing Go tournaments: McMahon, and Swiss."""

from pairingsheet.pairing.go.engine import pair_go_swiss, pair_mcmahon, seat_go_swiss, seat_mcmahon

__all__ = ["pair_go_swiss", "pair_mcmahon", "seat_go_swiss", "seat_mcmahon"]
