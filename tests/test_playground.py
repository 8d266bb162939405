"""The playground on an exported page, with a mouse, a keyboard and a finger."""

import base64
import gzip
import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def address(site):
    return (site / "playground.html").as_uri()


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True).first


def test_the_module_is_light_and_names_no_folder_of_its_builder(descente):
    packed = base64.b64decode(re.search(r'MODULE = "(.*?)"', descente("web-script").stdout)[1])
    module = gzip.decompress(packed)
    assert len(packed) <= 500_000 and module.startswith(b"\0asm") and not re.search(rb"/(root|home|Users)/", module)


def test_a_drag_the_keys_and_a_second_rule_end_up_in_the_address(page, address):
    page.goto(address)
    verdict, handle = page.get_by_role("status"), page.get_by_role("application")
    expect(verdict).to_contain_text("θ ≈ −1.32")
    box = handle.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 5 / 6, box["y"] + 50, steps=8)
    expect(field(page, "Start")).to_have_value("2")
    expect(verdict).to_contain_text("θ ≈ 1.49")
    page.mouse.up()
    handle.press("ArrowLeft")
    expect(field(page, "Start")).to_have_value("1.88")

    field(page, "Cost").fill("x^2 + y**2")
    expect(field(page, "Start")).to_have_value("")
    field(page, "Start").fill("2, 1")
    field(page, "η").fill("1/2")
    expect(verdict).to_contain_text("converges in 1 step to (0, 0)")
    page.get_by_role("slider", name="η").press("ArrowRight")
    expect(field(page, "η")).to_have_value("0.55")
    page.get_by_label("Against").select_option("momentum")
    page.get_by_role("group", name="Second rule").get_by_role("textbox", name="η").fill("3")
    expect(verdict).to_contain_text("diverges")
    expect(page).to_have_url(re.compile("eta2=3"))
    shared, words = page.url, verdict.inner_text()
    page.goto("about:blank")
    page.goto(shared)
    expect(verdict).to_have_text(words)


def test_a_finger_drags_the_start_and_not_the_page(page, address):
    page.set_viewport_size({"width": 390, "height": 700})
    touch = page.context.new_cdp_session(page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    page.goto(address + "?cost=x²%2By²")
    expect(page.get_by_role("status")).to_contain_text("With η")
    box, top = page.get_by_role("application").bounding_box(), page.evaluate("scrollY")
    for kind, share in ("touchStart", 0.9), ("touchMove", 0.6), ("touchMove", 0.25):
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] * share}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(field(page, "Start")).to_have_value("0 ; 1.5")
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [top, 390]


def test_no_input_freezes_the_page_and_text_stays_text(page, address):
    page.goto(address + "?cost=<img src=x onerror=alert(1)>&rule=<b>")
    verdict = page.get_by_role("status")
    expect(verdict).to_contain_text("<►img◄ src=x onerror=alert(1)>")
    page.evaluate("""() => {
        window.longest = 0;
        const note = (tasks) => tasks.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)));
        new PerformanceObserver(note).observe({ type: "longtask" });
    }""")
    field(page, "Steps").fill("2000")
    for cost, words in [
        ("(" * 900, "Cost — "),
        ("θ+" * 600 + "1", "1,000 characters"),
        ("+".join(["sin(99xy)^2"] * 80), re.compile("With η|did not finish")),
        ("θ²", "converges"),
    ]:
        field(page, "Cost").fill(cost)
        expect(verdict).to_contain_text(words)
    assert page.evaluate("longest") < 1000 and page.locator("main img").count() == 0


def test_a_lesson_has_a_still_for_print(page, site):
    page.goto((site / "fr/05-vallees-et-moment.html").as_uri())
    still = page.locator(".descente-playing img")
    expect(still).to_have_count(1)
    expect(still).to_be_hidden()
    page.emulate_media(media="print")
    expect(still).to_be_visible()
    expect(page.locator(".descente-live-game")).to_be_hidden()
