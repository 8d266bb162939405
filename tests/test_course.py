"""The committed notebooks."""

import hashlib
import re
import shutil

import nbformat
import pytest
from support import NOTEBOOKS, Reply, assert_current, edition, is_unshown, read

PAIRS = list(zip(edition("fr"), edition("en"), strict=True))
ALL = [path for pair in PAIRS for path in pair]


def bare(source):
    return re.sub(r'"(?:[^"\\]|\\.)*"|\s*//.*', lambda found: '""' if found[0][0] == '"' else "", source)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def shown(cell):
    return Reply.of(cell.outputs).text


def test_there_are_eight_notebooks_in_each_language_and_all_are_on_the_first_page():
    assert [path.name[:2] for path in ALL[::2]] == ["00", "01", "02", "03", "04", "05", "06", "07"]
    links = re.findall(r"\]\((.*?)\)", (NOTEBOOKS / "index.md").read_text())
    assert sorted(NOTEBOOKS / link for link in links) == sorted(ALL)


@pytest.mark.parametrize("french, english", PAIRS, ids=lambda path: path.name[:2])
def test_both_editions_have_the_same_code(french, english):
    def outline(path):
        return [(c.id, c.metadata, bare(c.source) if c.cell_type == "code" else "") for c in read(path).cells]

    assert outline(french) == outline(english)
    assert not re.search("[éèàçê«]", "".join(shown(cell) for cell in code_cells(english)))


@pytest.mark.parametrize("path", ALL, ids=lambda path: f"{path.parent.name}-{path.name[:2]}")
def test_a_notebook_is_as_published(path):
    nbformat.validate(read(path))
    assert path.stat().st_size <= 3_000_000
    line = f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.parent.name}/{path.name}"
    assert line in (NOTEBOOKS / "SHA256SUMS").read_text(), "run `cargo run --release -- refresh notebooks`"
    for cell in code_cells(path):
        assert not re.search(r"unwrap\(|::<|Box<|<'", cell.source)
        assert (cell.execution_count is None and not cell.outputs) == is_unshown(cell)
        if path.name[:2] in ("01", "02") or cell.metadata.name == "two-sliders":
            assert len(nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode()) <= 400_000, cell.id
    for cell in read(path).cells:
        assert all((path.parent / link).exists() for link in re.findall(r"\]\((\S+\.ipynb)\)", cell.source))


def test_the_check_files_are_as_published():
    sums = (NOTEBOOKS / "SHA256SUMS").read_text()
    files = sorted((NOTEBOOKS / "checks").iterdir())
    assert [path.name[:2] for path in files] == [path.name[:2] for path in edition("fr")]
    assert all(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  checks/{path.name}" in sums for path in files)


@pytest.mark.parametrize(
    "number, answer",
    [
        (1, r"60\D?001"),  # 25a
        (1, r"1(\.0)? ?[-−] ?2(\.0 \* )?\\?(η|eta)"),  # 26a
        (1, r"0[.,]375|4[.,]32|5[.,]184|6[.,]22"),  # 26b
        (2, r"(pente|slope) −1\b"),  # 02a
        (3, r"\| 2 \|"),  # 03b
        (4, r"7\D?504"),  # 04c
        (4, r"\d!"),  # 04d
        (7, r"θ - η \* (g|v|m_hat)"),  # 07a to 07d
    ],
)
def test_a_lesson_does_not_show_its_answers(number, answer):
    for path in PAIRS[number]:
        for cell in read(path).cells:
            assert not re.search(answer, cell.source + (shown(cell) if cell.cell_type == "code" else "")), cell.id


def test_refresh_changes_no_source_and_finds_the_english_outputs_current(descente, tmp_path):
    """The French edition is run, and compared likewise, with its checks."""
    copy = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks", ignore=shutil.ignore_patterns("fr"))
    descente("refresh", copy)
    for path in edition("en"):
        refreshed = copy / path.relative_to(NOTEBOOKS)
        assert hashlib.sha256(refreshed.read_bytes()).hexdigest() in (copy / "SHA256SUMS").read_text()
        for old, new in zip(read(path).cells, read(refreshed).cells, strict=True):
            assert (old.id, old.source, old.metadata) == (new.id, new.source, new.metadata)
            if old.cell_type == "code":
                assert_current(old, Reply.of(new.outputs))


def test_refresh_refuses_a_students_copy(descente, course):
    assert "not the notebooks folder of a checkout" in descente("refresh", course, check=False).stderr


@pytest.mark.parametrize(
    "number, name, words",
    [
        (1, "solve", "En θ = 2, pente 0"),
        (1, "chords", "elle n'est pas convexe"),
        (1, "staircase", "sur 41 possibles"),
        (1, "never-moves", "rien ne bouge"),
        (1, "binary", "des paliers aussi"),
        (1, "staircase-60000", "sur 60 000 images"),
        (1, "rule", "t = 5, θ = 2.23328"),
        (1, "walk", "5 | 2,23328"),
        (1, "thresholds", "Le seuil vaut 0,333 à chaque pas"),
        (1, "ball-and-descent", "franchit le premier creux et s'arrête en θ ≈ 1,49"),
        (2, "mse-and-mae", "rebondit sans se poser"),
        (2, "first-step", "633,1833 | 201,7079 l'un après l'autre | 633,1833 | 178,9101"),
        (2, "loop", "MSE = 445645.2"),
        (2, "fit", "0 | 0 | 0 | 41 761 038,5833"),
        (3, "raw-stalls", "+ 0,04528 x"),
        (3, "limits", "1,553596×10⁻¹⁰"),
        (3, "limits", "min-max | 1,759932 | 22,89"),
        (3, "real-units", "descente | 8 499,6 | −0,02144896 | 445 645,2"),
        (3, "residuals", "R² = 0,733"),
        (3, "save", "true"),
        (3, "own-csv", "1,0021168 x"),
        (4, "rate-search", "η = 0,3"),
        (5, "three-ways", "converge en 511 pas"),
        (5, "three-ways", "converge en 730 pas"),
        (5, "effective-step", "1 500 pas | 0,999"),
        (5, "effective-step", "15 000 pas | 0,99"),
        (5, "loop", "la boucle | 1,49471 momentum | 1,49471"),
        (5, "saddle", "c'est un col"),
        (6, "scales", "standardisé | 1,207597 | 4,81702"),
        (6, "model", "48,14486 × flipper_length_mm"),
        (6, "schedule", "Avec α = 0,2, lots de 8, à l'itération 600, la descente tourne autour du minimum"),
        (6, "classifier", "89,19 % bien classés"),
        (7, "valley", "Avec η = 0,001, après 100 pas, la descente en est à (−3,27 ; 0)"),
        (7, "valley", "Avec RMSProp, η = 0,3, la descente converge"),
        (7, "newton", "converge en 21 pas vers (1 ; 1)"),
        (7, "network", "avec η = 0,3, le coût"),
        (7, "network", "avec Adam, η = 0,003, le coût"),
    ],
)
def test_the_outputs_bear_out_the_prose(number, name, words):
    assert words in shown(next(cell for cell in code_cells(edition("fr")[number]) if cell.metadata.name == name))
