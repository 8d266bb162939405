"""The exported course in WebKit, from `file://`."""

from contextlib import closing

import pytest
from firefox import ENTER, HOME
from webkit import WebKit


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with closing(WebKit(tmp_path_factory.mktemp("webkit"))) as browser:
        browser.start_session()
        yield browser


def test_an_answer_is_judged(webkit, site):
    webkit.open_file(site / "fr/01-dimension-un.html")
    webkit.send_keys("[data-id='26a'] textarea", "1 - 2 eta" + ENTER)
    webkit.wait_for_text("[data-id='26a']", "c'est juste")


def test_a_player_follows_its_slider(webkit, site):
    webkit.open_file(site / "fr/01-dimension-un.html")
    webkit.send_keys(".descente-alive input", HOME)
    webkit.wait_for_text(".descente-alive", "on va à droite")


def test_the_playground_runs_from_a_typed_start(webkit, site):
    webkit.open_file(site / "playground.html")
    webkit.wait_for_text(".descente-playing", "θ ≈ −1.32")
    webkit.send_keys("[name=from]", "1")
    webkit.wait_for_text(".descente-verdict", "θ ≈ 1.49")
