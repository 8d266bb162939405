"""`descente figures`, `descente init`, and `descente check` on the course."""

import csv
import hashlib
import json
import re
import shutil
import struct

import nbformat
import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat
from support import FIGURE, NOTEBOOKS, ROOT, read, run, write_notebook


def test_figures_follow_a_changed_rate_under_their_stable_names(descente, course, tmp_path):
    notebook = read(course / "fr/01-dimension-un.ipynb")
    notebook.cells = [cell for cell in notebook.cells if cell.metadata.get("name") in ("start", "bowl", "rates")]
    notebook.cells[-1].source = notebook.cells[-1].source.replace("0.25", "0.4")
    styled = f'{FIGURE}.name("mine").size(500, 300).title("Titre").panel(2).x_label("itération")'
    notebook.cells.append(nbformat.v4.new_code_cell(f"{FIGURE}.show(); {FIGURE}.show(); {styled}"))
    nbformat.write(notebook, tmp_path / "cours.ipynb")
    descente("figures", tmp_path / "cours.ipynb", "--out", tmp_path / "out")

    folder = tmp_path / "out/cours"
    names = ["bowl", "rates", "descent", "descent-2", "mine"]
    assert {path.name for path in folder.iterdir()} == {
        f"{n}.{kind}" for n in names for kind in ("svg", "pdf", "png", "json")
    }
    points = json.loads((folder / "rates.json").read_text())["panels"][1]["series"][0]["points"]
    assert [round(θ, 9) for _, θ in points] == [3, 0.6, 0.12, 0.024, 0.0048]
    assert struct.unpack(">II", (folder / "mine.png").read_bytes()[16:24]) == (1000, 600)
    text = run("pdftotext", folder / "mine.pdf", "-").stdout
    assert "Titre" in text and "itération" in text and "η = 0,25" in text

    descente("figures", tmp_path / "cours.ipynb", "--out", tmp_path / "large", "--large-type")
    page_width = lambda out: int((out / "cours/bowl.svg").read_text().split('viewBox="0 0 ')[1].split()[0])  # noqa: E731
    assert page_width(tmp_path / "large") < 0.85 * page_width(tmp_path / "out")


def test_a_decks_look_reaches_every_file_and_a_player_becomes_a_gif(descente, tmp_path):
    player = 'animation("t", 0..=4, |t| Curve::new(|θ| θ * θ).descend().from(3).rate(0.25).steps(t)).seconds(2)'
    path = write_notebook(tmp_path / "n.ipynb", FIGURE, f'{player}.name("moving")')
    look = ["--colours", "#003366,orange", "--font", "dejavu sans", "--type-size", 18]
    descente("figures", path, "--out", tmp_path / "white", "--background", "white", "--gif", *look)
    folder = tmp_path / "white/n"
    svg = (folder / "descent.svg").read_text().lower()
    assert "#003366" in svg and "#b03f2a" not in svg and "#fbf8f1" not in svg
    assert "DejaVuSans" in run("pdffonts", folder / "descent.pdf").stdout
    width, units = map(float, re.search(r'width="(\d+)".*? viewbox="0 0 (\d+)', svg).groups())
    label = float(re.search(r'font-size="([\d.]+)"[^>]*>\s*pas t', svg)[1])
    assert label * width / units * 72 / 96 == pytest.approx(18, rel=0.01)
    assert Image.open(folder / "descent.png").getpixel((3, 3)) == (255, 255, 255, 255)

    assert [file.name for file in folder.glob("*.gif")] == ["moving.gif"]
    frames = [(frame.convert("RGB"), frame.info) for frame in ImageSequence.Iterator(Image.open(folder / "moving.gif"))]
    assert len({picture.tobytes() for picture, _ in frames}) == 5 and frames[0][1]["loop"] == 0
    assert all(picture.getpixel((0, 0)) == (255, 255, 255) for picture, _ in frames)
    last, still = frames[-1][0], Image.open(folder / "moving.png").convert("RGB")
    still = still.resize((last.width, last.width * still.height // still.width))
    assert max(ImageStat.Stat(ImageChops.difference(last.crop((0, 0, *still.size)), still)).mean) < 1

    descente("figures", path, "--out", tmp_path / "clear", "--background", "transparent")
    assert Image.open(tmp_path / "clear/n/descent.png").getpixel((3, 3))[3] == 0
    for option, value, words in ("--font", "DejaVu Snas", "DejaVu Sans"), ("--colours", "rouge", "navy"):
        assert words in descente("figures", path, "--out", tmp_path, option, value, check=False).stderr


def test_init_refreshes_what_nobody_edited_and_sets_the_new_version_beside_the_rest(descente, tmp_path):
    """The copy is one that the first release wrote, which kept no ledger."""
    released = ROOT / "tests/released"
    copy = shutil.copytree(released, tmp_path / "copy")
    lesson, checks = "fr/00-premiers-pas.ipynb", "checks/00.checks.toml"
    (copy / "en").mkdir()
    (edited := copy / "en/00-getting-started.ipynb").write_text("my work")
    said = descente("init", copy).stderr
    assert f"refreshed  {lesson}\n" in said and "refreshed  index.md\n" in said
    assert "en/00-getting-started.ipynb, which was edited: its new version is en/00-getting-started.new.ipynb" in said
    assert (copy / lesson).read_bytes() == (NOTEBOOKS / lesson).read_bytes() != (released / lesson).read_bytes()
    assert edited.read_text() == "my work"
    assert edited.with_suffix(".new.ipynb").read_bytes() == (NOTEBOOKS / "en" / edited.name).read_bytes()
    (copy / lesson).write_text("edited from the latest version")
    assert descente("init", copy).stderr.startswith("Wrote 0 files")

    # As a later update finds it: the ledger names versions that are no longer the course's.
    ledger = copy / ".descente-files"
    for name in lesson, checks, "en/" + edited.name, "data/cars.csv":
        old = hashlib.sha256(b"old").hexdigest()
        ledger.write_text(re.sub(rf"\w+(?=  {name}\n)", old, ledger.read_text()))
    (copy / "data/cars.csv").write_text("old")
    (copy / checks).write_text("# mine")
    edited.with_suffix(".new.ipynb").write_text("more work")
    said = descente("init", copy).stderr
    assert "refreshed  data/cars.csv" in said and "00.checks.new.toml" in said and "started.new2.ipynb" in said
    assert edited.with_suffix(".new.ipynb").read_text() == "more work" and (copy / checks).read_text() == "# mine"


def test_a_broken_or_endless_notebook_costs_only_its_own_row(descente, tmp_path):
    right, wrong, blank = (f'check("25a").answer({answer})' for answer in ("60_001", "60_000", "TODO"))
    factor = 'check("26a").answer(|η: f64| 1.0 - 2.0 * η)'
    work = tmp_path / "copies"
    write_notebook(work / "=cmd é\x1b[2J.ipynb", wrong, factor, 'Check::new("@mine\\n\\u{1b}[2J", 1).answer(1)')
    write_notebook(work / "blank.ipynb", blank)
    write_notebook(work / "cannot-be-read.ipynb", 'check("25a").answer("60 000 +"); check("26a").answer("1-2η");')
    write_notebook(work / "crash.ipynb", "std::process::abort();", "vec![1];" + "-" * 30_000 + "1", right)
    write_notebook(work / "endless.ipynb", right, 'loop { println!("encore"); }', factor)
    write_notebook(work / "group 2/typo.ipynb", 'check("25a").answer(60 001)', factor)
    write_notebook(work / "stuck.ipynb", right, 'check("26a").answer(|η: f64| { loop {} η })')
    (work / "truncated.ipynb").write_text('{"cells": [')
    (work / "with-bom.ipynb").write_bytes(b"\xef\xbb\xbf" + write_notebook(tmp_path / "n.ipynb", right).read_bytes())
    write_notebook(work / ".ipynb_checkpoints/old.ipynb", right)
    before = {path: path.read_bytes() for path in work.rglob("*.ipynb")}

    result = descente("check", work, "--csv", tmp_path / "marks.csv", "--timeout", 2, check=False)
    assert result.returncode == 1 and "\x1b" not in result.stdout
    assert "blank.ipynb\n  not attempted  25a 25b 25c 26a 26b 26c\n  points         0 / 6\n" in result.stdout
    assert before == {path: path.read_bytes() for path in work.rglob("*") if path.is_file()}
    with open(tmp_path / "marks.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0])[:8] == ["notebook", "25a", "25b", "25c", "26a", "26b", "26c", "problems"]
    assert [[row["notebook"], row["25a"], row["26a"]] for row in rows] == [
        ["'=cmd é [2J.ipynb", "wrong", "right"],
        ["blank.ipynb", "not attempted", "not attempted"],
        ["cannot-be-read.ipynb", "unreadable", "right"],
        ["crash.ipynb", "right", "not attempted"],
        ["endless.ipynb", "right", "right"],
        ["group 2/typo.ipynb", "wrong", "right"],
        ["stuck.ipynb", "right", "wrong"],
        ["truncated.ipynb", "not run", "not run"],
        ["with-bom.ipynb", "right", "not attempted"],
    ]
    for row, words in zip(rows, [*[""] * 6, "26a: Ce code tourne encore après 2 s", "JSON is broken", ""], strict=True):
        assert words in row["problems"] and bool(words) == bool(row["problems"])
