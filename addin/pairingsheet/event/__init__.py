"""The facts of an event: players, games, results and settings."""
