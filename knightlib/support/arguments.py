"""Checks on the numbers and seeds that callers pass in."""

import secrets
from numbers import Integral
from typing import TypeAlias

import numpy as np

from knightlib.support.translation import later, tr

Seed: TypeAlias = int | np.random.Generator | None


def whole_number(value: object, name: str, *, least: int = 1, most: int | None = None) -> int:
    """Return `value` as an int, or say what is wrong with it. `name` begins that sentence."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(
            tr("{name} must be a whole number, but it is {value!r}.", name=name, value=value)
        )
    number = int(value)
    if number < least:
        message = later("{name} must be at least {least:,}, but it is {number:,}.")
        raise ValueError(tr(message, name=name, least=least, number=number))
    if most is not None and number > most:
        message = later("{name} can be at most {most:,}, but it is {number:,}.")
        raise ValueError(tr(message, name=name, most=most, number=number))
    return number


def seed_number(seed: Seed) -> int:
    """Turn any accepted seed into an int that can be recorded and used again."""
    if seed is None:
        return secrets.randbits(48)
    if isinstance(seed, np.random.Generator):
        return int(seed.integers(2**48))
    return whole_number(seed, "seed", least=0)


def check_flags(**flags: object) -> None:
    """Python counts every word as true, even "no"."""
    for name, value in flags.items():
        if isinstance(value, str):
            message = later("{name} must be True or False, with no quotes, but it is {value!r}.")
            raise TypeError(tr(message, name=name, value=value))
