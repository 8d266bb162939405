"""Runs every side of the benchmark, checks that their answers agree, and prints the table."""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import browser
import kernels
import lab
import marking
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
IPYKERNEL = [sys.executable, "-m", "ipykernel_launcher", "-f"]
Results = dict[str, dict[str, Any]]

RUST_FIGURE = """use descente::prelude::*;
let walk = Curve::new(|θ| θ * θ).descend().from(3).rate(0.25).steps(8)?;
walk.plot()"""
PYTHON_FIGURE = """%config InlineBackend.figure_format = 'svg'
import numpy as np, matplotlib.pyplot as plt
θ, x = 3 * 0.5 ** np.arange(9), np.linspace(-2, 3.5, 200)
_, (left, right) = plt.subplots(1, 2)
left.plot(x, x * x, θ, θ * θ, "o-"); right.plot(θ, "o-"); plt.show()"""

# The name on both sides, the row's words, and the tolerance on the answers.
COMPUTING = [
    ("epoch", "One training epoch, batches of 64", 0.2),
    ("adam epoch", "The same with Adam", 0.2),
    ("own adam epoch", "The same with a student's own Adam", 0.2),
    ("own rule", "100,000 steps of that rule on a surface", 1e-6),
    ("logistic 100000 20", "A logistic epoch, 100,000 rows × 20 columns in batches of 32", 0.02),
    ("logistic 1000000 20", "The same with ten times the rows", 0.02),
    ("logistic 100000 200", "The same with ten times the columns", 0.02),
    ("least squares 300 3", "Least squares on 300 rows × 3 columns", 0.2),
    ("least squares 1000000 20", "The same on 1,000,000 × 20", 0.02),
    ("least squares 100000 200", "The same on 100,000 × 200", 0.02),
    ("score", "Cost and error on 60,000 images", 1e-3),
    *((p, f"Staircase and cost along `{p}`", 2e-3) for p in ["W1[12, 406]", "b1[12]", "W2[3, 12]", "b2[3]"]),
    ("csv", "Loading a CSV file of a million rows", 1e-9),
    ("regression", "1,000 regression steps on those rows", 1e-9),
    ("typed cost", "Reading a typed cost, and 100,000 steps on it", 1e-9),
    ("03c", "Judging two typed formulas (03c)", 0),
    ("26c", "Judging a typed inequality (26c)", 0),
    ("loop", "A student's loop of 10 million steps", 1e-9),
    ("loop with slope", "The same through `curve.slope`", 1e-9),
]


def parse(printed: str) -> Results:
    return {result["name"]: result for result in map(json.loads, printed.splitlines())}


def best(*rounds: Results) -> Results:
    """Each row's best time, which is the least disturbed by whatever else the machine does."""
    return {name: min((one[name] for one in rounds), key=lambda result: result["seconds"]) for name in rounds[0]}


def output(*command: object, **settings: str) -> str:
    print("running", *command, file=sys.stderr)
    return subprocess.check_output([str(part) for part in command], text=True, env=os.environ | settings)


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "ms")
    return f"{value:.{max(0, 2 - math.floor(math.log10(max(value, 0.1))))}f} {unit}"


def row(words: str, ours: float, python: float | None = None) -> list[str]:
    if python is None:
        return [words, duration(ours), "", ""]
    ratio = python / ours
    return [words, duration(ours), duration(python), f"{ratio:.{2 if ratio < 1 else 1 if ratio < 10 else 0}f}×"]


def kernel_rows(ours: list[str]) -> list[list[str]]:
    here, python = kernels.opening(ours, RUST_FIGURE), kernels.opening(IPYKERNEL, PYTHON_FIGURE)
    with lab.serving(Path(ours[0]), IPYKERNEL) as server:
        here |= lab.first_figure(server, "descente", RUST_FIGURE)
        python |= lab.first_figure(server, "numpy", PYTHON_FIGURE)
    return [
        row("From a cold start to the first figure", here["start"], python["start"]),
        row("The same on opening a notebook under `descente lab`", here["open"], python["open"]),
        row("The same on restarting its kernel", here["restart"], python["restart"]),
        row("A later cell with a figure", here["later"], python["later"]),
        row("The front's share of that cell", kernels.overhead(ours, RUST_FIGURE)),
    ]


def one_round(target: Path, ours: list[str], folder: Path) -> tuple[Results, Results, Results]:
    """The crate, the same from a cell, and Python."""
    native = parse(output(target / "release/examples/measure", folder))
    source = (ROOT / "crates/descente/examples/measure.rs").read_text().split("\n", 1)[1]
    rule = source[source.index("Rule::new") : source.index("})\n}", source.index("Rule::new")) + 2]
    with kernels.started(ours) as kernel:
        # The cell that writes a rule is optimised, which the others must not be.
        kernel.run(f"use descente::prelude::*;\nlet rule = {rule};")
        kernel.run(f"{source.replace(rule, 'unreachable!()')}\ncomputing(Path::new({json.dumps(str(folder))}), rule)?;")
    computing, drawing, formulas = (
        [sys.executable, "-B", ROOT / f"bench/{name}.py", folder] for name in ("computing", "drawing", "formulas")
    )
    # Small products are faster on one thread and large ones on all: Python gets its best of both.
    python = best(parse(output(*computing)), parse(output(*computing, OPENBLAS_NUM_THREADS="1")))
    return native, parse(kernel.printed), python | parse(output(*drawing)) | parse(output(*formulas))


def computing_rows(native: Results, cell: Results, python: Results) -> list[list[str]]:
    rows = []
    for name, words, tolerance in COMPUTING:
        for rust in native[name], cell[name]:
            np.testing.assert_allclose(rust["answer"], python[name]["answer"], rtol=tolerance, err_msg=words)
        rows.append(row(words, max(native[name]["seconds"], cell[name]["seconds"]), python[name]["seconds"]))
    return rows


def drawing_rows(native: Results, python: Results) -> list[list[str]]:
    figures = [
        (name, native[name]["seconds"], python[name]["seconds"]) for name in native if name.startswith("figure ")
    ]
    figures.sort(key=lambda figure: figure[2] / figure[1])
    picks = {"the median": figures[len(figures) // 2], "the least ahead": figures[0]}
    return [
        row(f"Drawing a figure: {which} of {len(figures)} kinds ({name.removeprefix('figure ')})", *times)
        for which, (name, *times) in picks.items()
    ]


def export_rows(descente: Path, folder: Path) -> list[list[str]]:
    lesson, start = next((ROOT / "notebooks/fr").glob("01*")), time.perf_counter()
    output(descente, "export", lesson, "--out", folder / "site")
    seconds = time.perf_counter() - start
    moves = browser.slider_moves(folder / f"site/{lesson.stem}.html")
    drags = browser.playground_moves(folder / "site/terrain-de-jeu.html")
    return [
        row("Exporting lesson 01 as HTML", seconds),
        row("Moving a slider of that page", max(map(statistics.median, moves))),
        row("Dragging the start, or moving η, in the playground", max(map(statistics.median, drags))),
    ]


def marking_rows(descente: Path, folder: Path) -> list[list[str]]:
    lesson, example = next((ROOT / "notebooks/fr").glob("01*")), ROOT / "examples/spring-lab/spring.ipynb"
    few, many = (marking.mark(descente, folder, lesson, marking.typed, students, 2) for students in (120, 1200))
    coded, python = (
        marking.mark(descente, folder, example, marking.coded, 120, 10),
        marking.run_in_python(IPYKERNEL, 120),
    )
    return [
        row("Marking 120 notebooks with six typed answers", few, python),
        row("The same for 1,200", many),
        row("Marking 120 notebooks with two answers in code", coded, python),
    ]


def main(target: Path, folder: Path) -> None:
    random = np.random.default_rng(1)
    km = random.integers(1_000, 300_000, 1_000_000)
    cars = np.column_stack([km, 8500 - 0.02 * km + random.normal(0, 600, len(km))])
    np.savetxt(folder / "million.csv", cars, fmt=["%d", "%.2f"], delimiter=",", header="km,price", comments="")

    descente = target / "release/descente"
    ours = [str(descente), "--control_file"]
    rounds = [one_round(target, ours, folder) for _ in range(3)]
    native, cell, python = (best(*side) for side in zip(*rounds, strict=True))
    rows = kernel_rows(ours) + computing_rows(native, cell, python) + drawing_rows(native, python)
    rows += marking_rows(descente, folder) + export_rows(descente, folder)
    for cells in [["", "Descente", "Python", "Speed-up"], ["---"] * 4, *rows]:
        print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
