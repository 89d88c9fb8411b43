"""Put the eight jumps in an order of your own, and see where Warnsdorff's rule then fails."""

from knightlib.board import JUMPS, Board, BoardLike, Order, OrderLike, Square, as_order
from knightlib.experiments.sweeps import start_map, starts_scene
from knightlib.experiments.symmetry import symmetries
from knightlib.scenes import Mark, Scene
from knightlib.support.translation import tr
from knightlib.widgets.controls import BoardSliders, live_board
from knightlib.widgets.panel import Panel, buttons, stage, two_columns
from knightlib.widgets.views import BoardView

MOST = 12  # every click walks from every start
DIAL = Board(5)  # the eight jumps, round a knight in its centre


class OrderExplorer(Panel):
    """`order` is the move order on show."""

    def __init__(self, board: BoardLike, order: OrderLike) -> None:
        super().__init__()
        self.size, self.order = BoardSliders(live_board(board, MOST), MOST), as_order(order)
        self.view, self.map = BoardView(280), BoardView(280)
        self.view.on_square(lambda square: self.update(lambda: self._put_first(square)))
        self.views = [self.view, self.map]
        flip = symmetries(DIAL)["flip top-bottom"]
        row = buttons(
            self.button(tr("Clockwise"), lambda: self._use(JUMPS)),
            self.button(tr("Flip top-bottom"), lambda: self._use(flip.order(self.order))),
        )
        sliders = self.size.sliders
        self.arrange(two_columns([row], sliders), stage(*self.views), watch=sliders)

    def _use(self, order: Order) -> None:
        self.order = order

    def _put_first(self, square: Square) -> None:
        self._use(
            tuple(sorted(self.order, key=lambda jump: jump != (square[0] - 2, square[1] - 2)))
        )

    def redraw(self) -> None:
        marks = {(2 + r, 2 + c): Mark(str(n), "cool") for n, (r, c) in enumerate(self.order, 1)}
        status = tr("The move order. Click a jump to put it first.")
        self.view.show(Scene(DIAL, status=status, marks=marks | {(2, 2): Mark("♞")}))
        self.map.show(starts_scene(start_map(self.size.board, order=self.order), reasons=True))


def order_explorer(board: BoardLike = 5, *, order: OrderLike = "clockwise") -> OrderExplorer:
    """A move order that you can rearrange, beside the map of starts that it gives."""
    return OrderExplorer(board, order)
