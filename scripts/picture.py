"""Turn a screen's SVG into a PNG, without a browser and without the network."""

import re
from pathlib import Path

import resvg_py


def save_png(svg: str, file: Path) -> None:
    """Needs the DejaVu fonts, whose columns align and whose borders join."""
    svg = re.sub(r"@font-face\s*\{[^}]*\}", "", svg)
    svg = svg.replace("Fira Code", "DejaVu Sans Mono").replace("arial", "DejaVu Sans")
    file.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))
