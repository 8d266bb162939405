"""The same figures in matplotlib, from the numbers that the crate plotted.

Matplotlib is given its fastest settings: text stays text, and no layout is worked out.
"""

import io
import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from computing import Array, digits
from matplotlib.figure import Figure
from timing import measure

SCATTERED = {"données", "y − ŷ", "valeur actuelle", "seuil"}


def banana(panel: dict[str, Any], size: int) -> tuple[Array, Array, Array]:
    (left, right), (bottom, top) = panel["x"]["range"], panel["y"]["range"]
    x, y = np.meshgrid(np.linspace(left, right, size), np.linspace(bottom, top, size))
    return x, y, (1 - x) ** 2 + 100 * (y - x * x) ** 2


def draw(name: str, panels: list[dict[str, Any]], images: Array) -> list[float]:
    figure = Figure(figsize=(7.8, 3.4))
    for place, panel in enumerate(panels, start=1):
        cell = ((len(panels) + 1) // 2, min(len(panels), 2), place)
        if name == "relief" and place == 1:
            space: Any = figure.add_subplot(*cell, projection="3d")
            space.plot_surface(*banana(panels[1], 25))
            continue
        axes = figure.add_subplot(*cell)
        if name == "digits":
            axes.imshow(images[:20].reshape(2, 10, 28, 28).transpose(0, 2, 1, 3).reshape(56, 280), cmap="gray_r")
            for slot in range(20):
                axes.text(28 * (slot % 10) + 14, 28 * (slot // 10) + 28, "5")
            axes.set_axis_off()
            continue
        for series in panel["series"]:
            if "levels" in series:
                axes.contour(*banana(panel, 100), levels=[level["value"] for level in series["levels"]])
            else:
                axes.plot(*series["points"].T, "o" if series["name"] in SCATTERED else "-")
        axes.set(title=panel["title"], xlabel=panel["x"]["label"], ylabel=panel["y"]["label"])
        axes.set(xlim=panel["x"]["range"], ylim=panel["y"]["range"])
    svg = io.BytesIO()
    figure.savefig(svg, format="svg")
    return [svg.tell()]


if __name__ == "__main__":
    matplotlib.rcParams["svg.fonttype"] = "none"
    images, _ = digits("t10k")
    for path in sorted(Path(sys.argv[1]).glob("figure *.json")):
        panels = json.loads(path.read_text())["panels"]
        for series in (series for panel in panels for series in panel["series"] if "points" in series):
            series["points"] = np.array(series["points"], float)
        measure(path.stem, partial(draw, path.stem.removeprefix("figure "), panels, images))
