"""A thousand knights wait for the dice to name one of their open moves."""

import numpy as np

from knightlib.plots.chart_layers import Chart, Layer
from knightlib.scenes import Scene
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.translation import tr, tr_plural
from knightlib.widgets.controls import Stepper, slider
from knightlib.widgets.panel import Panel, stage, two_columns
from knightlib.widgets.views import ChartView

KNIGHTS, ACROSS, ROLLS = 1000, 40, 300
AREA = 64


class WaitingExplorer(Panel):
    """`waits[i]` is the roll on which knight i's dice first hit."""

    def __init__(self, moves: int, patience: int, seed: Seed) -> None:
        super().__init__()
        self.seed = seed_number(seed)
        self.moves = slider(tr("Open moves"), whole_number(moves, "moves", most=8), 1, 8)
        self.patience = slider(
            tr("Patience"), whole_number(patience, "patience", most=ROLLS), 1, ROLLS
        )
        self.crowd, self.chart = ChartView(), ChartView()
        self.views = [self.crowd, self.chart]
        self.stepper = Stepper(*self.views, name=tr("Roll"), first=0, speed=15)
        controls = [self.moves, self.patience]
        self.arrange(two_columns(controls, [self.stepper]), stage(*self.views), watch=controls)

    def redraw(self) -> None:
        moves, patience = self.moves.value, self.patience.value
        self.waits = np.random.default_rng(self.seed).geometric(moves / AREA, KNIGHTS)
        rolls = list(range(ROLLS + 1))
        waiting = [int((self.waits > roll).sum()) for roll in rolls]
        down, across = (part.tolist() for part in np.divmod(np.arange(KNIGHTS), ACROSS))
        notes = [
            tr("After roll {roll}, still waiting: {knights:,}.", roll=roll, knights=waiting[roll])
            for roll in rolls
        ]
        knights = Layer("dots", across, down, "blue", until=self.waits.tolist())
        self.crowd.show(
            Chart(
                tr("Each dot is a knight that has had no hit"),
                tr("A thousand dots, which vanish as their knights move."),
                [knights],
                (-1, ACROSS),
                (-1, KNIGHTS // ACROSS),
                notes=notes,
            )
        )
        gave_up = tr_plural(
            "Patience runs out at roll {roll}: {count:,} in 1,000 gives up.",
            "Patience runs out at roll {roll}: {count:,} in 1,000 give up.",
            waiting[patience],
            roll=patience,
        )
        self.chart.show(
            Chart(
                tr("Waiting on 8×8, open moves: {moves}", moves=moves),
                tr("The number of knights still waiting, after each roll."),
                [
                    Layer("line", rolls, waiting, "blue", since=rolls),
                    Layer("pin", [patience], [0.95], "orange", tr("patience")),
                ],
                (0, ROLLS),
                (0, KNIGHTS),
                tr("rolls"),
                tr("knights still waiting"),
                notes=[""] * patience + [gave_up],
            )
        )
        self.stepper.reset(ROLLS, at=self.stepper.step.value)

    def pictured(self) -> list[Scene | Chart]:
        return super().pictured()[1:]


def waiting_explorer(*, moves: int = 1, patience: int = 100, seed: Seed = None) -> WaitingExplorer:
    """A thousand knights on 8×8, each with `moves` open moves, thin out roll by roll."""
    return WaitingExplorer(moves, patience, seed)
