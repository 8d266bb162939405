"""Marking a class, beside running each of its notebooks on a Python kernel, which is the least that nbgrader does."""

import csv
import json
import os
import subprocess
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import kernels

Answers = Callable[[int], dict[str, str]]


def typed(student: int) -> dict[str, str]:
    """Six answers to lesson 01, of which two are right. Nearly none is the same as another student's."""
    texts = {
        "25a": f"{60_002 + student}",
        "25b": f"1/{70_000 + student} ; 0",
        "25c": f"{student + 9} ; 2",
        "26a": f"{student + 1} − 2η − {student}",
        "26b": f"{student}",
        "26c": f"|1 − 2η| + {student} < {student + 1}",
    }
    return {f"n01-check-{name}": f'check("{name}").answer("{text}")' for name, text in texts.items()}


def coded(student: int) -> dict[str, str]:
    """The example lab's two answers in code, both right, and each with a name of its own so that it is compiled."""
    rule = f'Rule::new("{student}", |θ, g, η, t, []| (θ - η * g.clamp(-2.0, 2.0), []))'
    return {
        "online": f"online.answer(|θ, η, x, y| {{ let e{student} = θ * x - y; θ - η * e{student} * x }})",
        "clipped": f'check("clipped").answer({rule})',
    }


def mark(descente: Path, folder: Path, master: Path, answers: Answers, students: int, points: int) -> float:
    """The seconds from Moodle's zip to the CSV and the pages."""
    notebook = json.loads(master.read_text())
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for student in range(students):
            own = answers(student)
            cells = [cell | {"source": own.get(cell["id"], cell["source"])} for cell in notebook["cells"]]
            name = f"Student_{student}_assignsubmission_file/{master.name}"
            zipped.writestr(name, json.dumps(notebook | {"cells": cells}))
    command = [str(descente), "check", "class.zip", f"--against={master}", "--csv=marks.csv", "--out=feedback"]
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    with open(folder / "marks.csv", newline="") as marks:
        assert [row["points"] for row in csv.DictReader(marks)] == [str(points)] * students
    return seconds


def run_in_python(ipykernel: list[str], students: int) -> float:
    def run(_: int) -> None:
        with kernels.started(ipykernel) as kernel:
            kernel.run("def step(θ, η, x, y): return θ - η * (θ * x - y) * x\nassert step(1, 1, 1, 2) == 2")

    start = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(run, range(students)))
    return time.perf_counter() - start
