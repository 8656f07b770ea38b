"""A plot inside a page."""

import base64
from html import escape

_SCALE = 96 / 150  # plots are saved at 150 dots an inch


def image(png: bytes, description: str) -> str:
    width = int.from_bytes(png[16:20], "big") * _SCALE
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img alt="{escape(description)}" width="{width:.0f}" style="max-width: 100%" src="{source}">'
