"""Results that could be wrong without a word, through the kernel and the command."""

import csv

import pytest
from support import write_notebook

DIVERGED = "Data::cars()?.descend().rate(0.1).steps(100)?.model()"
RUNS = "Curve::new(|θ| θ * θ).descend().from(3).rates([1.1, 2.0]).steps(4)?"
TWINS = "Dataset::new([[1, 2, 3, 5], [2, 4, 6, 10]], [3, 5, 7, 11])?.best()?"


@pytest.mark.parametrize(
    "cell, words",
    [
        (f"let price = {DIVERGED}.predict(100_000);", "a divergé"),
        (f"let line = {DIVERGED}; for km in 0..5000 {{ line.predict(km); }}", "a divergé"),
        (f"let rate = {RUNS}.best_rate();", "tous divergent"),
        (f"let run = {RUNS}.best();", "tous divergent"),
    ],
)
def test_a_result_of_a_diverged_run_is_one_error(kernel, cell, words):
    [error] = kernel.run(cell).errors
    assert words in error["evalue"]


@pytest.mark.parametrize("cell", [TWINS, f"let twins = {TWINS};", f"{TWINS}.coefficients()"])
def test_a_rank_deficient_fit_says_so_once(kernel, cell):
    assert kernel.ok(cell).text.count("linéairement dépendantes") == 1


def test_a_mark_reads_a_comma_in_the_students_language(descente, tmp_path):
    master = write_notebook(tmp_path / "master.ipynb", 'check("04b").answer("ln 10")')
    for language in "en", "fr":
        write_notebook(tmp_path / f"work/{language}.ipynb", f'language("{language}");', 'check("04b").answer("2,303")')
    descente("check", tmp_path / "work", "--against", master, "--csv", tmp_path / "marks.csv")
    with open(tmp_path / "marks.csv", newline="") as file:
        assert [row["04b"] for row in csv.DictReader(file)] == ["wrong", "right"]
