"""The matchings that the Swiss systems share, and their reasons in words."""
