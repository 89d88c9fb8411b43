"""Measured numbers that carry their uncertainty with them."""

from dataclasses import dataclass
from math import sqrt
from numbers import Real
from statistics import NormalDist

from knightlib.support.arguments import whole_number
from knightlib.support.translation import later, tr


@dataclass(frozen=True)
class Estimate:
    """A `value` and its `error`, which is one standard error."""

    value: float
    error: float
    seed: int | None = None

    def __repr__(self) -> str:
        return f"{self.value:.4g} ± {self.error:.2g}"

    def __float__(self) -> float:
        return float(self.value)

    def __format__(self, form: str) -> str:
        """With a form such as .3f this is the value alone. With none, it has its error too."""
        return format(self.value, form) if form else repr(self)


def as_chance(value: object, name: str) -> float:
    """Return a number strictly between 0 and 1, or say what is wrong with it."""
    if not isinstance(value, Real):
        message = later("{name} must be a number between 0 and 1, but it is {value!r}.")
        raise TypeError(tr(message, name=name, value=value))
    if not 0 < float(value) < 1:
        message = later("{name} must lie between 0 and 1 (5% is 0.05), but it is {value!r}.")
        raise ValueError(tr(message, name=name, value=value))
    return float(value)


def binomial_interval(hits: int, trials: int, *, confidence: float = 0.95) -> tuple[float, float]:
    """The chances that fit `hits` out of `trials`: Wilson's interval, as (low, high).

    Unlike "the share plus or minus two errors", it does not shrink to nothing at zero hits.

    >>> low, high = binomial_interval(0, 1000)
    >>> low, round(high, 4)
    (0.0, 0.0038)
    """
    trials = whole_number(trials, "trials")
    hits = whole_number(hits, "hits", least=0, most=trials)
    z = NormalDist().inv_cdf((1 + as_chance(confidence, "confidence")) / 2)
    middle = (hits + z**2 / 2) / (trials + z**2)
    reach = z * sqrt(hits * (trials - hits) / trials + z**2 / 4) / (trials + z**2)
    return (middle - reach if hits else 0.0), (middle + reach if hits < trials else 1.0)
