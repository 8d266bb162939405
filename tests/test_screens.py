"""Pages on a phone, slides on a projector, and players under a finger, a keyboard and a screen reader."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from support import FIGURE, edition, plain, read, run, write_notebook
from test_lab import command, live_player, open_notebook, serving

FAULTS = Path(__file__).with_name("screens.js").read_text()
SLIDER = 'slider("η", grid(0, 1.2, 0.1), |η| Curve::new(|θ| θ * θ).descend().from(3).rate(η).steps(8))'


def open_page(page, path, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(path.as_uri())
    page.wait_for_function("!document.querySelector('.descente-player:not(.descente-alive), .reveal:not(.ready)')")


def go_to_slide(page, selector):
    """Shows the first slide that holds `selector`, and returns its number."""
    index = page.locator(selector).first.evaluate("found => Reveal.getIndices(found.closest('.slides > section')).h")
    page.evaluate("index => Reveal.slide(index)", index)
    return index


def slide_number(page):
    return page.evaluate("Reveal.getIndices().h")


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    """An instructor's notebook, with a prediction, a slider, and more of everything than a slide holds."""
    path = write_notebook(
        tmp_path_factory.mktemp("mine") / "mine.ipynb",
        "md:Combien ?",
        "6 * 7",
        "md:Et voilà.",
        "md:# Liste\n" + "".join(f"{rank}. $x^{{y^z}}$\n" for rank in range(1, 31)),
        "md:| a | b |\n|-|-|\n" + "| 1 | 2 |\n" * 30,
        SLIDER,
        f"let figure = {FIGURE};\n" + "// encore\n" * 30 + "figure.above(&figure).above(&figure)",
    )
    notebook = read(path)
    for cell in notebook.cells[1:3]:
        cell.metadata.tags = ["predict"]
    notebook.cells[2].metadata.slideshow = {"slide_type": "-"}
    notebook.cells[5].metadata.name = "slider"
    nbformat.write(notebook, path)
    return path


@pytest.fixture(scope="module")
def decks(descente, course, mine, tmp_path_factory):
    out = tmp_path_factory.mktemp("decks")
    lessons = [course / "fr/02-regression.ipynb", course / "fr/05-vallees-et-moment.ipynb"]
    descente("export", *lessons, mine, "--to", "slides", "--out", out)
    return lambda name: next(out.rglob(f"{name}*.slides.html"))


@pytest.mark.parametrize("name", [path.stem for path in edition("fr")])
def test_a_page_is_readable_at_any_width(page, site, name):
    for width in 360, 600, 768:
        open_page(page, site / f"fr/{name}.html", width, 800)
        assert page.locator("html").evaluate(FAULTS, 11) == [], width


def test_a_player_keeps_its_frame_when_the_screen_turns(page, site):
    open_page(page, site / "fr/01-dimension-un.html", 844, 390)
    player = page.locator(".cell", has_text="regime(λ)").locator(".descente-live")
    player.get_by_role("slider").fill("110")
    page.set_viewport_size({"width": 390, "height": 844})
    picture = player.get_by_role("img", name=re.compile("η 1,1.*diverge"))
    expect(picture).to_have_attribute("width", "448")
    assert picture.bounding_box()["height"] > 500 and player.evaluate(FAULTS, 11) == []


def test_a_screen_reader_hears_the_frame_that_is_shown(page, site):
    open_page(page, site / "fr/02-regression.html", 1300, 900)
    player = page.locator(".cell", has_text="stepper()")
    heard = plain(player.get_by_role("img").get_attribute("aria-label"))
    assert "itérations 0. " in heard and "MSE 41 761 038,5833" in heard and "300" not in heard
    player.get_by_role("button", name="Une itération").click()
    expect(player.locator("p[role=status]")).to_contain_text("itérations 1. θ₀ 633,1833")


@pytest.mark.parametrize("name", ["02", "05", "mine"])
def test_no_slide_overflows_or_has_small_type(page, decks, name):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    open_page(page, decks(name), 1280, 720)
    sheet = page.locator(".present > .sheet")
    for index in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate("index => Reveal.slide(index, 0, 0)", index)
        for game in sheet.locator(".descente-playground").all():
            expect(game.locator(".descente-picture > svg")).to_have_attribute("width", "820")
        assert errors == [] and sheet.evaluate(FAULTS, 16) == [], index
        assert sheet.evaluate("sheet => sheet.scrollHeight - sheet.clientHeight") <= 1, index
        assert sheet.locator(".descente-figure").count() == 0 or sheet.locator(".highlight").count() == 0, index


def test_a_check_is_answered_on_its_slide(page, decks):
    open_page(page, decks("02"), 1280, 720)
    index = go_to_slide(page, "[data-id='02b']")
    page.locator("[data-id='02b'] textarea").press_sequentially("-4 ; -10\n")
    expect(page.locator(".present .descente-right")).to_be_visible()
    page.keyboard.press("PageDown")
    assert slide_number(page) == index + 1


def test_a_list_or_a_table_carries_on_over_slides(page, decks):
    open_page(page, decks("mine"), 1280, 720)
    lists = page.locator("ol").evaluate_all("lists => lists.map(list => [list.start, list.children.length])")
    assert len(lists) > 1 and sum(lists[-1]) == 31
    assert page.locator("thead").count() == page.locator("table").count() > 1
    assert page.locator("tbody tr").count() == 30


def test_a_prediction_is_the_next_step(page, decks):
    open_page(page, decks("mine"), 1280, 720)
    outcomes = [page.locator(".slides").get_by_text(words, exact=True) for words in ("42", "Et voilà.")]
    assert not any(outcome.is_visible() for outcome in outcomes)
    expect(page.locator(".aria-status")).to_have_text(re.compile(r"6 \* 7\W*$"), timeout=5000)
    page.keyboard.press("PageDown")
    for outcome in outcomes:
        expect(outcome).to_be_visible()
    assert slide_number(page) == 0


def test_on_a_slide_a_slider_takes_the_arrows_and_leaves_the_clicker(page, decks):
    open_page(page, decks("mine"), 1280, 720)
    index = go_to_slide(page, ".descente-player")
    page.get_by_role("slider").press("ArrowRight")
    assert slide_number(page) == index
    page.keyboard.press("PageDown")
    assert slide_number(page) == index + 1
    page.keyboard.press("ArrowLeft")
    assert slide_number(page) == index and page.locator("output").inner_text() == "0,1"


def test_a_finger_on_a_slider_moves_it_and_elsewhere_turns_the_slide(browser, decks):
    page = browser.new_page(has_touch=True)
    open_page(page, decks("mine"), 1280, 720)
    index, session = go_to_slide(page, ".descente-player"), page.context.new_cdp_session(page)

    def swipe(target):
        box = target.bounding_box()
        for kind, share in ("touchStart", 0.9), ("touchMove", 0.8), ("touchMove", 0.7), ("touchMove", 0.5):
            point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(page.get_by_role("slider"))
    expect(page.locator("output")).to_have_text("0,6")
    assert slide_number(page) == index
    swipe(page.locator(".descente-live > svg"))
    page.wait_for_function("index => Reveal.getIndices().h > index", arg=index)
    page.close()


def test_in_jupyterlab_a_slider_leaves_the_shortcuts_alone(page, binary, descente, mine, tmp_path):
    descente("init", tmp_path)
    shutil.copy(mine, tmp_path)
    with serving(binary, tmp_path) as lab:
        open_notebook(page, lab, mine.name)
        command(page, "notebook:run-all-cells")
        player = live_player(page, "slider")
        notebook = "jupyterapp.shell.currentWidget"
        page.wait_for_function(f"{notebook}.content.widgets.at(-1).model.executionCount")
        player.get_by_role("slider").click()
        for key in "Home", "ArrowUp", "PageDown", "ArrowUp":
            player.get_by_role("slider").press(key)
        expect(player.locator("output")).to_have_text("0,2")
        assert page.evaluate(f"{notebook}.context.model.dirty")
        page.keyboard.press("Control+s")
        page.wait_for_function(f"!{notebook}.context.model.dirty", timeout=30_000)
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"{notebook}.content.activeCellIndex === 6", timeout=30_000)


def test_a_pdf_shows_a_few_frames_of_different_kinds(descente, tmp_path):
    path = write_notebook(tmp_path / "n.ipynb", SLIDER)
    descente("export", path, "--to", "pdf", "--out", tmp_path / "out")
    text = plain(run("pdftotext", tmp_path / "out/n.pdf", "-").stdout)
    assert len(set(re.findall(r"η = [\d,]+\.", text))) == 4
    assert "converge" in text and "diverge" in text and "Image fixe" not in text
