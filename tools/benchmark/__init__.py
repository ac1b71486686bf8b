"""The speed targets, each measured beside its yardstick in one run."""
