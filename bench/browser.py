"""Timing the players and the playground as a reader sees them, in Chromium."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

# A message posted from an animation frame arrives once that frame is laid out and painted.
MOVES = """async (player) => {
    const [input, times] = [player.querySelector("input"), []];
    for (let move = 1; move <= 60; move++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        input.value = (move * 37) % (Number(input.max) + 1);
        input.dispatchEvent(new Event("input"));
        const { port1, port2 } = new MessageChannel();
        await new Promise((painted) => { port1.onmessage = painted; port2.postMessage(0); });
        times.push((performance.now() - start) / 1000);
    }
    return times;
}"""


# The reply comes from a worker, so the time runs until the new figure is laid out.
DRAGS = """async (game) => {
    const [handle, picture] = [game.querySelector(".descente-handle"), game.querySelector(".descente-picture")];
    const times = [];
    const [frame, slider] = [handle.getBoundingClientRect(), game.querySelector("[type=range]")];
    for (let move = 1; move <= 60; move++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        const drawn = new Promise((done) => new MutationObserver(done).observe(picture, { childList: true }));
        if (move % 2) {
            const clientX = frame.left + (frame.width * move) / 61;
            const clientY = frame.top + (frame.height * ((move * 37) % 61)) / 61;
            handle.dispatchEvent(new PointerEvent("pointerdown", { clientX, clientY, pointerId: 1 }));
        } else {
            slider.value = 20 + move;
            slider.dispatchEvent(new Event("input", { bubbles: true }));
        }
        await drawn;
        picture.getBoundingClientRect();
        times.push((performance.now() - start) / 1000);
    }
    return times;
}"""


@contextmanager
def opened(address: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("DESCENTE_BROWSER") or shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        page = browser.new_page(viewport={"width": 1300, "height": 900})
        page.goto(address)
        yield page


def slider_moves(page_file: Path) -> Iterator[list[float]]:
    """For each player of an exported page, the seconds that each of 60 moves takes to show."""
    with opened(page_file.as_uri()) as page:
        for player in page.locator(".descente-player").all():
            player.locator("input").first.scroll_into_view_if_needed()
            yield player.evaluate(MOVES)


def playground_moves(page_file: Path) -> Iterator[list[float]]:
    """The same for each example of the playground's page. Half of the moves are of the start, and half of η."""
    with opened(page_file.as_uri()) as page:
        for example in page.locator("main li a").evaluate_all("links => links.map(link => link.href)"):
            page.goto(example)
            yield page.locator(".descente-playing").evaluate(DRAGS)
