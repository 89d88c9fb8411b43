"""Run in a browser's kernel, where matplotlib and pandas cannot be had offline.

Our still pictures and pyplot are replaced. Checks that read a figure fail, as does pandas.
"""

import sys
from unittest.mock import MagicMock

PICTURE = {"text/html": "<i>A picture would be here.</i>", "text/plain": "A picture."}

if sys.platform == "emscripten":  # pytest imports this file too, in search of doctests
    sys.modules["matplotlib"] = sys.modules["matplotlib.pyplot"] = MagicMock()
    for name in "boards", "charts", "figures", "graphs", "pictures":
        sys.modules[f"knightlib.plots.{name}"] = module = MagicMock()
        module.still.return_value.bundle.return_value = module.picture.return_value = PICTURE
        module.axes = lambda *_, columns=1, **__: (
            [MagicMock() for _ in range(columns)] if columns > 1 else MagicMock()
        )
