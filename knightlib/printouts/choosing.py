"""Run every layout on a text, and accept a reading only if no other one contradicts it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Generic

from knightlib.files.text import quoted
from knightlib.printouts.layout import Declined, Printout, Reading, Value


@dataclass(frozen=True)
class Chooser(Generic[Value]):
    """It has a `package` of layouts, and can say whether two values `agree`, and `describe` one."""

    package: ModuleType
    agree: Callable[[Value, Value], bool]
    describe: Callable[[Value], str]

    def names(self) -> list[str]:
        return [module.name for module in iter_modules(self.package.__path__)]

    def check_name(self, layout: str | None) -> None:
        if layout is not None and layout not in self.names():
            raise ValueError(f"There is no layout {layout!r}. They are {', '.join(self.names())}.")

    def choose(self, printout: Printout, layout: str | None) -> Reading[Value]:
        """If nothing can be accepted, this raises the Declined that says most."""
        self.check_name(layout)
        printout = replace(printout, is_named=layout is not None)
        readings: dict[str, Reading[Value]] = {}
        refusals: list[Declined] = []
        for name in [layout] if layout else self.names():
            try:
                readings[name] = import_module(f"{self.package.__name__}.{name}").read(printout)
            except Declined as declined:
                refusals.append(declined)
        if not readings:
            nearest = max(refusals, key=lambda refusal: refusal.size)
            raise nearest if nearest.size or layout else Declined()

        name = max(readings, key=lambda name: (readings[name].evidence, readings[name].knows_board))
        best = readings[name]
        agreeing = [each for each in readings.values() if self.agree(best.value, each.value)]
        for other, reading in readings.items():
            is_a_rival = 2 * reading.evidence >= best.evidence or _is_overlooked(reading, best)
            if is_a_rival and reading not in agreeing:
                raise self._two_ways({name: best, other: reading})
        for refusal in refusals:
            if _is_overlooked(refusal, best):
                raise refusal
        return replace(best, assumed=[_account(name, best, agreeing), *best.assumed])

    def _two_ways(self, readings: dict[str, Reading[Value]]) -> Declined:
        names = sorted(readings)
        one, other = (f"as {name} ({self.describe(readings[name].value)})" for name in names)
        return Declined(
            f"This can be read {one} or {other}. "
            f'Name the layout that you mean, as in layout="{names[0]}".'
        )


def _is_overlooked(other: Reading[Value] | Declined, best: Reading[Value]) -> bool:
    """Whether the lines that `best` takes for messages hold far more than it has read."""
    return other.size > 2 * best.size and other.line in best.skipped


def _account(name: str, best: Reading[Value], agreeing: list[Reading[Value]]) -> str:
    unused = set(best.skipped).intersection(*(reading.skipped for reading in agreeing))
    skipped = [line for line in best.skipped if line in unused]
    if not skipped:
        return f"The layout is {name}."
    return (
        f"The layout is {name}. "
        f"Lines with numbers that were skipped: {len(skipped)}, such as {quoted(skipped[0])}."
    )
