"""What a saved notebook shows in place of a live view."""

import base64
from html import escape

from . import svg
from .frame import Frame
from .palette import GROUND

# A view displays its widget and then its still. Whichever is not wanted is hidden.
STYLE = (
    "<style>.jp-OutputArea-child:has(.sl-view:not(.jupyter-widgets-disconnected) .sl-stage)"
    "+.jp-OutputArea-child:has(.sl-still),"
    ".jp-OutputArea-child:has(+.jp-OutputArea-child .sl-still):has(>.lm-Panel)"
    ":not(:has(.sl-view:not(.jupyter-widgets-disconnected) .sl-stage)){display:none}</style>"
)


def still(frames: list[Frame], columns: int, text: list[str], error: str) -> str:
    images = "".join(
        f'<img alt="{escape(frame.alt)}" width="{frame.box[0]}" src="{_image(frame)}" '
        f'style="max-width:{100 // columns - (columns > 1)}%;margin:0 2px 2px 0">'
        for frame in frames
    )
    lines = "".join(f'<div style="white-space:pre-wrap">{escape(line)}</div>' for line in text)
    failure = f'<pre class="sl-error">{escape(error)}</pre>' if error else ""
    note = '<div class="sl-note"><small>A still. Run the cell to make it live.</small></div>'
    return f'<div class="sl-still">{STYLE}<div>{images}</div>{lines}{failure}{note}</div>'


def _image(frame: Frame) -> str:
    """The picture and its overlay as one SVG, which even an untrusted notebook shows in `<img>`."""
    content = f'<rect width="100%" height="100%" fill="{GROUND}"/>'
    if frame.picture:
        picture = frame.picture
        kind, data = ("png", picture.png(64)) if frame.line_art else ("jpeg", picture.jpeg(85))
        source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        content += f'<image width="100%" height="100%" href="{source}"/>'
    whole = svg.document(frame.box, content + frame.overlay)
    return "data:image/svg+xml;base64," + base64.b64encode(whole.encode()).decode()
