"""Stored chance: every lot follows from the event's seed, on any machine and Python."""

from collections.abc import Iterable
from hashlib import blake2b


def lot(seed: int, *question: str | int) -> int:
    """A number below 2**64 that depends only on the seed and on what is being drawn."""
    text = "/".join(map(str, (seed, *question)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")


def in_order_of_lot(ids: Iterable[int], seed: int, *question: str | int) -> list[int]:
    """Shuffle players so that one more or less does not disturb the order of the others."""
    return sorted(ids, key=lambda player: lot(seed, *question, player))
