"""All the text that the scripts in web/ show of their own accord. They fill in `{name}` themselves."""

from svmdash.wording import tr

LABELS = {
    "progress": tr("Progress"),
    "working": tr("{name}…", name="{name}"),
    "stop": tr("Stop"),
    "stopped": tr("Stopped."),
    "resume": tr("Resume"),
    "typed": tr("{name}, typed", name="{name}"),
    "play": tr("Play"),
    "pause": tr("Pause"),
    "zoomOut": tr("Zoom out"),
    "wholeChart": tr("Return to the first view"),
    "saveAs": tr("Save this chart as {name}", name="{name}"),
    "cellKeys": tr("{name} The arrow keys select a cell.", name="{name}"),
    "pointKeys": tr(
        "{name} N and P pick the next and the previous point. The arrow keys move that point, or the cursor. "
        "Enter clicks, Delete removes the point, and Escape releases it. Plus and minus zoom.",
        name="{name}",
    ),
    "noWebGL": tr("This 3-D chart cannot be rotated, because WebGL is not available in this browser."),
}
