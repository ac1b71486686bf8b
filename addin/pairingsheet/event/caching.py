"""Keeping what has been worked out from a value, for as long as that value lives."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")
Value = TypeVar("Value")


def cached_in_argument(
    work: Callable[Concatenate[Value, P], T],
) -> Callable[Concatenate[Value, P], T]:
    """Cache a function's results in its first argument, so that they are freed with it."""

    @wraps(work)
    def kept(value: Value, /, *args: P.args, **kwargs: P.kwargs) -> T:
        known: dict[Hashable, object] = vars(value).setdefault("_kept", {})
        key = (work, args, tuple(kwargs.items()))
        if key not in known:
            known[key] = work(value, *args, **kwargs)
        return cast(T, known[key])

    return kept
