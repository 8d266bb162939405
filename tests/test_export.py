"""Exports, opened in Chromium with no network, or read back from the PDF."""

import base64
import re

import nbformat
import pytest
from players import check_rate_slider, check_stepper, drag, readouts, slide_to
from playwright.sync_api import expect
from support import FIGURE, edition, plain, read, run, write_notebook

HOSTILE = r"</td><b>$x_1$ \input{a} 100% & #1"


def open_page(page, path):
    page.goto(path.as_uri())
    page.wait_for_function(
        "[...document.querySelectorAll('.descente-player')].every(p => p.matches('.descente-alive'))"
    )


def player(page, code):
    return page.locator(".cell", has_text=code).locator(".descente-player")


@pytest.mark.parametrize("name", [path.stem for path in edition("fr")])
def test_a_page_has_typeset_maths_alt_text_no_solution_and_fits_a_phone(page, site, name):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_viewport_size({"width": 360, "height": 740})
    open_page(page, site / f"fr/{name}.html")
    assert errors == [] and page.locator("mjx-merror").count() == 0
    assert not any("$" in text for text in page.locator(".prose").all_inner_texts())
    assert page.evaluate("[...document.images].every(image => image.alt.length > 30 && image.naturalWidth > 0)")
    assert "Solution de" not in page.inner_text("main")
    overflowing = (
        "[...document.querySelectorAll('html, .descente-live')].filter(e => e.scrollWidth > e.clientWidth + 1).length"
    )
    assert page.evaluate(overflowing) == 0


def test_the_players_of_one_page_work_apart(page, site):
    open_page(page, site / "fr/01-dimension-un.html")
    check_rate_slider(page, player(page, "regime(λ)"))

    tangent = player(page, "valleys.tangents")
    drag(page, tangent.get_by_role("slider"), 0)
    assert "En θ = −2,3, pente −7,92 : on va à droite" in plain(tangent.inner_text())

    staircase = player(page, "let sizes")
    staircase.get_by_role("slider", name="N").press("End")
    assert "sur 50 001 possibles" in plain(staircase.locator(".descente-live > svg").text_content())

    race = player(page, "race([")
    race.get_by_role("button", name="Lecture").press("Enter")
    expect(race.locator("output")).to_have_text("0:01 / 0:18")
    slide_to(race, 450)
    assert readouts(race) == ["θ = 1,49", "θ = −1,32"]
    expect(race.get_by_role("button", name="Lecture")).to_be_visible()


def test_with_reduced_motion_playing_shows_one_state_a_second(page, site):
    page.emulate_media(reduced_motion="reduce")
    open_page(page, site / "fr/01-dimension-un.html")
    race = player(page, "race([")
    assert race.get_by_role("slider").input_value() == "0"
    race.get_by_role("button", name="Lecture").click()
    expect(race.locator("output")).to_have_text("0:02 / 0:18")
    assert int(race.get_by_role("slider").input_value()) % 25 == 0


def test_the_stepper_and_the_two_sliders_show_the_right_numbers(page, site):
    open_page(page, site / "fr/02-regression.html")
    check_stepper(player(page, "stepper()"))
    open_page(page, site / "fr/05-vallees-et-moment.html")
    both = player(page, "sliders((")
    slide_to(both, 1)
    slide_to(both, 0, slider=1)
    # With η = 0.01 and β = 0, each coordinate is a geometric sequence.
    assert float(readouts(both)[0].replace(",", ".")) == pytest.approx(
        (4.5 * 0.98**30) ** 2 + 20 * (1.2 * 0.6**30) ** 2
    )


def test_a_pdf_is_vector_keeps_its_letters_and_shows_solutions_only_if_asked(descente, course, tmp_path):
    worked = read(course / "fr/02-regression.ipynb")
    for cell in worked.cells:
        cell.source = cell.source.replace('check("02b").answer("… ; …")', 'check("02b").answer("-4.0 ; -10.0")')
    nbformat.write(worked, source := tmp_path / "worked.ipynb")
    saved = source.read_bytes()
    texts = {}
    for flags in [], ["--solutions"]:
        descente("export", source, "--to", "pdf", "--out", tmp_path / "out", *flags)
        texts[bool(flags)] = plain(run("pdftotext", tmp_path / "out/worked.pdf", "-").stdout)
    assert source.read_bytes() == saved
    assert len(run("pdfimages", "-list", tmp_path / "out/worked.pdf").stdout.splitlines()) == 2
    assert b"file://" not in (tmp_path / "out/worked.pdf").read_bytes()
    for words in "Descendre sur une régression", "θ0 = θ0 - α * g0;", "kilométrage", "itérations = 300":
        assert words in texts[False]
    assert "Solution de" not in texts[False] and "-10.0" not in texts[False] and "On attend 2 nombres" in texts[False]
    assert not re.search("Indice|cellule|clic", texts[False])
    before, after = texts[False].split("Résultats des prédictions")
    assert "à la fin du document" in before and "rebondit" in after and "prédictions" not in texts[True]
    assert texts[True].count("c'est juste") == texts[True].count("Solution de") == 3
    assert "TODO" not in texts[True] and '"…' not in texts[True]


def test_an_edited_check_reaches_the_solutions_and_a_withheld_figure_only_them(descente, course, page, tmp_path):
    checks, lesson = course / "checks/01.checks.toml", course / "fr/01-dimension-un.ipynb"
    checks.write_text(checks.read_text().replace('f = "θ²"', 'f = "2θ²"'))
    notebook = read(lesson)
    notebook.cells = [
        cell for cell in notebook.cells if re.search("-(start|bowl|check-26.|rates|rate-slider-text)$", cell.id)
    ]
    next(cell for cell in notebook.cells if cell.id.endswith("-rates")).metadata.tags = ["withhold"]
    nbformat.write(notebook, lesson)
    texts = {}
    for flags in [], ["--solutions"]:
        descente("export", lesson, "--out", tmp_path / "out", *flags)
        open_page(page, tmp_path / "out/01-dimension-un.html")
        texts[bool(flags)] = plain(page.inner_text("main"))
    assert 'answer("1 − 4η")' in texts[True] and 'answer("]0 ; 0,5[")' in texts[True]
    assert texts[True].count("juste.") == 3 and "diverge" in texts[True]
    assert "Réponse." in texts[True] and "Réponse." not in texts[False]
    assert "4η" not in texts[False] and "diverge" not in texts[False]


def test_a_failing_cell_stops_the_export_and_nothing_is_written(descente, tmp_path):
    write_notebook(tmp_path / "in/a.ipynb", FIGURE)
    write_notebook(tmp_path / "in/b.ipynb", "md:# Title", "let walk = Curve::new(|θ| θ).descend().rate(-1).steps(1)?;")
    result = descente("export", tmp_path / "in", "--out", tmp_path / "out", check=False)
    assert result.returncode == 1 and re.search(r"b\.ipynb: cell 2 .*η vaut −1", result.stderr)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in"]


def test_an_instructors_check_pictures_and_text_come_through(descente, page, tmp_path):
    pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
    (tmp_path / "logo.png").write_bytes(base64.b64decode(pixel))
    path = write_notebook(
        tmp_path / "mine.ipynb",
        "md:![logo](logo.png) ![pasted](attachment:p.png)",
        'let q = Check::new("q1", 1234).with_hint("Comptez.").with_solution("1200 + 34", "On additionne.");',
        "q.answer(TODO)",
        f'Table::new(&[r"{HOSTILE}", "b"]).row("a", [1])',
    )
    notebook = read(path)
    notebook.cells[0].attachments = {"p.png": {"image/png": pixel}}
    nbformat.write(notebook, path)
    descente("export", path, "--out", tmp_path / "out")
    open_page(page, tmp_path / "out/mine.html")
    assert "1234" not in page.inner_text("main") and page.locator("th").first.inner_text() == HOSTILE
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1, 1]
    descente("export", path, "--out", tmp_path / "out", "--solutions")
    page.reload()
    assert "q.answer(1200 + 34) ✓ q1 : c'est juste" in plain(page.inner_text("main"))


@pytest.fixture(scope="module")
def executed(descente, tmp_path_factory):
    path = write_notebook(
        tmp_path_factory.mktemp("plain") / "n.ipynb",
        "md:# Été\nLe pas η vaut $\\frac14$.",
        f'let η = 0.25;\n{FIGURE}.title("Première").show();\n'
        f'Table::new(&[r"{HOSTILE}", "θ₀"]).row("[a]", [4321]).show();\n'
        f'slider("η", [η], |_| {FIGURE}.title("Seconde"))',
        'check("26a").answer(TODO)',
    )
    descente("jupyter", "nbconvert", "--execute", "--inplace", path)
    return path


@pytest.mark.parametrize(
    "to, file, figure",
    [
        ("html", "n.html", "<img alt="),
        ("slides", "n.slides.html", "<img alt="),
        ("markdown", "n.md", ".svg)"),
        ("latex", "n.tex", ".pdf}"),
    ],
)
def test_plain_nbconvert_keeps_every_figure_and_table(descente, executed, to, file, figure):
    descente("jupyter", "nbconvert", "--to", to, executed)
    text = plain((executed.parent / file).read_text())
    assert text.count(figure) == 2 and "4 321" in text.replace("&#8239;", " ")
    # Markup is inert in Markdown's code blocks and in LaTeX.
    assert to == "latex" or "</td><b>" not in re.sub("```.*?```", "", text)


def test_plain_nbconvert_makes_a_pdf_with_tex_alone(descente, executed):
    descente("jupyter", "nbconvert", "--to", "pdf", executed)
    text = plain(run("pdftotext", "-layout", executed.with_suffix(".pdf"), "-").stdout)
    for words in "Été", "Le pas η", "let η = 0.25;", "Première", "Seconde", r"\input{a} 100% & #1", "θ₀", "26a":
        assert words in text


def test_a_figure_after_a_flood_is_written_or_is_an_error(descente, tmp_path):
    figure = 'Curve::of("θ²").plot().name("after").show();'
    path = write_notebook(tmp_path / "printed.ipynb", 'for i in 0..10001 { println!("{i}"); }\n' + figure)
    assert "Wrote 1 figures" in descente("figures", path, "--out", tmp_path / "out").stderr
    assert (tmp_path / "out/printed/after.svg").exists()
    path = write_notebook(tmp_path / "shown.ipynb", "1", "for i in 0..2001 { i.show(); }\n" + figure)
    result = descente("figures", path, "--out", tmp_path / "out", check=False)
    assert result.returncode == 1 and "cell 2 shows more than 2,000 things" in result.stderr
