"""The package behind a notebook course on the knight's tour.

>>> import knightlib as kl
>>> kl.walk(8, "a8", rule=kl.rules.warnsdorff).is_tour
True
"""

import lazy_loader

from knightlib.widgets import look_after_sliders as _look_after_sliders

__version__ = "1.3.0"

# __init__.pyi lists the exports. Each loads when first used, which keeps the import quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

_look_after_sliders()
