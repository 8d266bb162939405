"""Taking the course on exported pages: checks, predictions and the ways between pages."""

import csv
import html
import json
import re
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect
from support import ROOT, edition, plain, read, write_notebook


def answer(page, name, text):
    """With the keyboard alone. Returns the reply."""
    form = page.locator(f'form[data-id="{name}"]')
    form.get_by_role("textbox").fill(text)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(form.locator(".outdated")).to_have_count(0)
    return plain(form.locator(".descente-reply").inner_text())


def marks(descente, page, folder, *against, section="main"):
    page.locator(section).locator("[name=student]").fill("Zoé")
    with page.expect_download() as download:
        page.locator(section).locator(".hand-in button").click()
    download.value.save_as(file := folder / "class" / download.value.suggested_filename)
    nbformat.validate(read(file))
    descente("check", file.parent, *against, "--csv", folder / "marks.csv", "--out", folder / "feedback")
    text = (folder / "marks.csv").read_text(encoding="utf-8-sig")
    [row] = csv.DictReader(text.splitlines(), dialect=csv.Sniffer().sniff(text, ",;"))
    assert "Zoé" in next(iter(row.values()))
    return row


def test_answers_are_judged_kept_counted_and_marked(descente, page, site, tmp_path):
    page.goto((site / "fr/01-dimension-un.html").as_uri())
    assert "Il en manque une" in answer(page, "25a", "60 000")
    assert "le calcul est juste" in answer(page, "25a", "60 001")
    assert "La commande LaTeX" in answer(page, "26c", 'η < "1\\')
    form = page.locator('form[data-id="26a"]')
    form.get_by_role("textbox").fill("1 - 2")
    form.get_by_role("button", name="η").click()
    page.keyboard.press("Enter")
    expect(form).to_contain_text("Lu ainsi : 1 − 2η")
    page.locator('form[data-id="25b"] textarea').fill("1/60000 ; 0")

    page.reload()
    expect(page.locator(".descente-right")).to_have_count(2)
    expect(page.locator('form[data-id="25b"] textarea')).to_have_value("1/60000 ; 0")
    page.goto((site / "fr/07-votre-optimiseur.html").as_uri())
    assert "c'est juste" in answer(page, "07b", "v = 0,9v + g\ntheta = theta - eta v")
    page.get_by_role("link", name="Sommaire").click()
    assert [plain(page.locator("li", has_text=title).locator(".tally").inner_text()) for title in ("1. D", "7. É")] == [
        "2 / 6",
        "1 / 5",
    ]
    row = marks(descente, page, tmp_path, section="[lang=fr] > .hand-in >> ..")
    assert float(row["points"]) == 4


@pytest.mark.parametrize("path", edition("fr"), ids=lambda path: path.name[:2])
def test_each_check_takes_the_solution_that_its_last_hint_holds(page, site, path):
    page.goto((site / f"fr/{path.stem}.html").as_uri())
    names = [name for cell in read(path).cells for name in re.findall(r'check\("(\w+)"\)\.answer', cell.source)]
    assert page.locator("form[data-id]").evaluate_all("forms => forms.map(form => form.dataset.id)") == names
    for name in names:
        form = page.locator(f'form[data-id="{name}"]')
        for summary in form.locator("summary").all():
            expect(form.locator("pre")).to_be_hidden()
            summary.press("Enter")
        assert f"✓ {name}" in answer(page, name, form.locator("pre").inner_text())
    words = page.locator("main").text_content()
    assert not re.search(r"(?i)cellule|relancez|Maj \+|\.answer\(|TODO", re.sub(r"\(async[\s\S]*?\}\)\(\);", "", words))


def test_a_graded_check_is_read_on_the_page_and_judged_only_once_handed_in(descente, page, tmp_path):
    master = ROOT / "examples/spring-lab/spring.ipynb"
    descente("export", master, "--out", tmp_path / "out")
    source = html.unescape((tmp_path / "out/spring.html").read_text())
    assert "distance to the minimum by" not in source and "not clipped" not in source
    page.goto((tmp_path / "out/spring.html").as_uri())
    checks = map(json.loads, page.locator("form[data-id]").evaluate_all("all => all.map(form => form.dataset.check)"))
    graded = [check for check in checks if check["graded"]]
    assert len(graded) >= 3 and not any(
        check[key] for check in graded for key in ("right", "mistakes", "solution", "typed")
    )
    assert "that is right" in answer(page, "slope", "11 theta - 22.04")
    for name, text in ("step", "1.552"), ("rates", "0 < eta < 1/11"), ("clipped", "θ ← θ − η max(−2 ; min(g ; 2))"):
        assert "download your answers" in answer(page, name, text)
    assert float(marks(descente, page, tmp_path, "--against", master)["points"]) == 5


def test_a_check_written_in_a_cell_gets_a_field_unless_it_takes_rust(descente, page, tmp_path):
    path = write_notebook(
        tmp_path / "mine.ipynb",
        "md:# Mine\n[other](other.ipynb), [data](<my data.csv>), `[code](x.ipynb)`, [web](https://example.org).\n"
        "<!-- solutions: 8642 ![](key.svg) -->",
        'Check::new("q1", 8642).graded().answer(8642)',
        'let sum = Check::new("sum", |xs: Vec<f64>| xs.iter().sum::<f64>());',
        "sum.answer(|xs: Vec<f64>| xs.iter().sum::<f64>())",
    )
    (tmp_path / "key.svg").write_text("<svg/>")
    descente("export", path, "--out", tmp_path / "out")
    descente("export", path, "--to", "notebook", "--out", tmp_path / "handout")
    assert not (tmp_path / "handout/key.svg").exists()
    page.goto((tmp_path / "out/mine.html").as_uri())
    assert "8642" not in page.inner_html("main") + (tmp_path / "handout/mine.ipynb").read_text()
    assert "other, data, [code](x.ipynb), web" in page.inner_text("main") and "en Rust" in page.inner_text("main")
    assert page.locator("main p a").all_inner_texts() == ["web"]
    assert "réponse lue" in answer(page, "q1", "8642")
    assert float(marks(descente, page, tmp_path, "--against", path)["points"]) == 1


def test_a_prediction_stays_folded_with_what_is_said_of_it(page, site):
    page.goto((site / "fr/01-dimension-un.html").as_uri())
    folded = page.locator(".prediction").last
    assert page.locator(".prediction").count() == 2 and "enjambée" not in page.inner_text("main")
    expect(folded.locator("img")).to_be_hidden()
    folded.locator("summary").press("Enter")
    expect(folded.locator("img")).to_be_visible()
    assert "enjambée" in folded.inner_text()


def test_pages_lead_to_one_another_and_no_link_is_dead(page, site):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="0. Getting started").click()
    assert page.locator("html").get_attribute("lang") == "en" and page.locator("[rel=next]").count() == 0
    page.get_by_role("link", name="Français").click()
    page.locator("[rel=next]").click()
    assert page.title() == "1. Descendre en dimension un"
    page.locator(".contents").get_by_role("link", name="Deux variables").click()
    expect(page.get_by_role("heading", name="Deux variables")).to_be_in_viewport()
    for file in site.rglob("*.html"):
        page.goto(file.as_uri())
        for link in page.locator("a[href]").evaluate_all("links => links.map(link => link.getAttribute('href'))"):
            assert (file.parent / unquote(re.split("[?#]", link)[0])).exists(), (file.name, link)


def prepend_to_workers(code):
    """An HTML script that makes every blob worker run `code` first."""
    blob = f"constructor(parts, options) {{ super([{json.dumps(code)}, ...parts], options); }}"
    return f"<script>Blob = class extends Blob {{ {blob} }}</script>"


def declare_policy(policy):
    return f'<meta http-equiv="Content-Security-Policy" content="{policy}">'


# The HTML that keeps the worker from starting, and a part of the detail that the page then gives.
STARTUP_FAILURES = {
    "no WebAssembly": (prepend_to_workers("delete self.WebAssembly;"), "WebAssembly is not defined"),
    "no DecompressionStream": (prepend_to_workers("delete self.DecompressionStream;"), "DecompressionStream is not"),
    "rejection": (prepend_to_workers("WebAssembly.instantiate = () => Promise.reject('no memory');"), "no memory"),
    "no Worker": ("<script>delete window.Worker</script>", "Worker is not defined"),
    "CSP without blob workers": (declare_policy("worker-src 'self'"), "worker was blocked"),
    "CSP without WebAssembly": (declare_policy("script-src 'unsafe-inline' blob:"), "CompileError"),
}


@pytest.mark.parametrize("head, detail", STARTUP_FAILURES.values(), ids=STARTUP_FAILURES)
def test_a_worker_that_cannot_start_says_so_and_does_not_blame_the_answer(page, site, tmp_path, head, detail):
    def open_copy(name, head):
        (tmp_path / "page.html").write_text((site / name).read_text().replace("<head>", f"<head>{head}", 1))
        page.goto((tmp_path / "page.html").as_uri())

    open_copy("playground.html", head)
    notice = page.get_by_role("alert").inner_text()
    assert notice.startswith("This page cannot start its calculations") and detail in notice

    open_copy("fr/01-dimension-un.html", "")
    assert "c'est juste" in answer(page, "26a", "1 - 2η")
    open_copy("fr/01-dimension-un.html", head)
    reply = answer(page, "25a", "60 001")
    assert reply.startswith("Cette page ne peut pas lancer ses calculs") and detail in reply
    assert plain(page.locator(".tally").inner_text()) == "1 / 6"
