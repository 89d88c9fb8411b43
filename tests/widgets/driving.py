"""Work a widget from Python, as the browser would."""


def controls(widget):
    for child in getattr(widget, "children", ()):
        yield child
        yield from controls(child)


def control(widget, description):
    return next(c for c in controls(widget) if getattr(c, "description", "") == description)


def send(view, **message):
    view._handle_custom_msg(message, [])


def click(view, row, col):
    send(view, square=[row, col])


def status(widget):
    return widget.view.scene["status"]


def layers(view, kind):
    return [layer for layer in view.shown.layers if layer.kind == kind]
