"""A line such as plt.xlabel = "length" replaces the function, for every cell from then on."""

import sys
from importlib import reload

from knightlib.support.translation import tr

PYPLOT = (
    *("axhline", "bar", "colorbar", "errorbar", "figure", "grid", "hist", "imshow", "legend"),
    *("plot", "savefig", "show", "title", "xlabel", "xlim", "xticks", "ylabel", "ylim", "yscale"),
)
FUNCTIONS = {  # each module's usual name, and the functions that a beginner may assign to
    "matplotlib.pyplot": ("plt", PYPLOT),
    "random": ("random", ("seed", "choice", "randint", "randrange")),
    "numpy.random": ("np.random", ("seed",)),
}


def put_functions_back() -> list[str]:
    """Restore any that have been replaced, and return a note on each."""
    notes = []
    for module_name, (short_name, names) in FUNCTIONS.items():
        module = sys.modules.get(module_name)
        replaced = [name for name in names if module and not callable(getattr(module, name))]
        if module and replaced:
            name = f"{short_name}.{replaced[0]}"
            notes.append(
                tr(
                    "{name} = ... replaced the function {name}, which has now been put back. "
                    "Write it with round brackets and no = sign: {name}(...).",
                    name=name,
                )
            )
            reload(module)
    return notes
