"""Scores, ratings, tie-breaks and standings, worked out from the facts."""
