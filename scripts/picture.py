"""Turn screens' SVGs into a PNG or a GIF, without a browser and without the network."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

_COLOURS = 96


def save_png(svg: str, file: Path) -> None:
    file.write_bytes(_png(svg))


def save_gif(frames: Sequence[tuple[str, int]], file: Path) -> None:
    """Each frame is an SVG, with the milliseconds for which it stays."""
    images = [Image.open(BytesIO(_png(svg))).convert("RGB") for svg, _ in frames]
    # One palette for all lets a frame hold only what changed.
    column = Image.new("RGB", (images[0].width, sum(image.height for image in images)))
    for number, image in enumerate(images):
        column.paste(image, (0, number * image.height))
    palette = column.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(file, append_images=rest, duration=[time for _, time in frames], loop=0)


def _png(svg: str) -> bytes:
    """Needs the DejaVu fonts, whose columns align and whose borders join."""
    svg = re.sub(r"@font-face\s*\{[^}]*\}", "", svg)
    svg = svg.replace("Fira Code", "DejaVu Sans Mono").replace("arial", "DejaVu Sans")
    return bytes(resvg_py.svg_to_bytes(svg_string=svg))
