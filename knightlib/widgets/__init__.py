"""Live boards and charts for notebooks."""

from knightlib.support.notebook import shell


def look_after_sliders() -> None:
    """Have the notebook show `interact` through own_sliders.py, which loads when first needed."""

    def show(made_by_interact: object) -> None:
        from knightlib.widgets.own_sliders import show_sliders

        show_sliders(made_by_interact)

    if shell():
        formatter = shell().display_formatter.ipython_display_formatter
        formatter.for_type_by_name("ipywidgets.widgets.interaction", "interactive", show)
