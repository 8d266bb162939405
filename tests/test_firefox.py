"""The exported course in Firefox, from a folder."""

import pytest
from firefox import ENTER, HOME, Firefox, wait_for


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    browser = Firefox(tmp_path_factory.mktemp("firefox"))
    yield browser
    browser.close()


def test_an_answer_survives_a_reload_and_reaches_the_index(firefox, site):
    lesson = (site / "fr/01-dimension-un.html").as_uri()
    firefox.open(lesson)
    firefox.type("[data-id='26a'] textarea", "1 - 2 eta" + ENTER)
    firefox.shows("[data-id='26a']", "c'est juste")
    firefox.open(lesson)
    firefox.shows("[data-id='26a']", "c'est juste")
    firefox.type(".descente-alive input", HOME)
    firefox.shows(".descente-alive", "on va à droite")
    firefox.open((site / "index.html").as_uri())
    firefox.shows("li:nth-child(2) .tally", "1 / 6")


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_the_playground_follows_a_drag_and_keeps_it_in_the_address(firefox, site, pointer):
    firefox.open((site / "playground.html").as_uri())
    firefox.shows(".descente-playing", "θ ≈ −1.32")
    firefox.drag(".descente-handle", pointer, -50, 80)
    firefox.shows(".descente-verdict", "θ ≈ 1.49")
    wait_for(lambda: "from=1." in firefox.evaluate("location.href")["value"])
    firefox.open(firefox.evaluate("location.href")["value"])
    firefox.shows(".descente-verdict", "θ ≈ 1.49")
