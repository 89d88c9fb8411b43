"""Run every layout on a text, and accept a reading only if no other one contradicts it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Generic

from knightlib.classroom.printouts.layout import Declined, Printout, Reading, Value
from knightlib.files.text import quoted
from knightlib.support.translation import tr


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
            names = ", ".join(self.names())
            raise ValueError(
                tr("There is no layout {layout!r}. They are {names}.", layout=layout, names=names)
            )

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
        one, other = sorted(readings)
        why = tr(
            "This can be read as {one} ({one_result}) or as {other} ({other_result}). "
            'Name the layout that you mean, as in layout="{one}".',
            one=one,
            one_result=self.describe(readings[one].value),
            other=other,
            other_result=self.describe(readings[other].value),
        )
        return Declined(why)


def _is_overlooked(other: Reading[Value] | Declined, best: Reading[Value]) -> bool:
    """Whether the lines that `best` takes for messages hold far more than it has read."""
    return other.size > 2 * best.size and other.line in best.skipped


def _account(name: str, best: Reading[Value], agreeing: list[Reading[Value]]) -> str:
    unused = set(best.skipped).intersection(*(reading.skipped for reading in agreeing))
    skipped = [line for line in best.skipped if line in unused]
    if not skipped:
        return tr("The layout is {name}.", name=name)
    return tr(
        "The layout is {name}. Lines with numbers that were skipped: {count}, such as {line}.",
        name=name,
        count=len(skipped),
        line=quoted(skipped[0]),
    )
