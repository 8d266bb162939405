import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import HOME, PROGRAM, TARGET, Kernel, run

expect.set_options(timeout=120_000)

# The tests of a group share a costly fixture, so they stay on one worker.
GROUPS = {name: name for name in ["test_install", "test_lab", "test_protocol"]} | dict.fromkeys(
    ["test_export", "test_pages", "test_playground", "test_firefox", "test_webkit", "test_screens"], "site"
)


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        # A copy, since the tests of installing build into the same folder.
        PROGRAM.parent.mkdir(exist_ok=True)
        PROGRAM.unlink(missing_ok=True)
        shutil.copy2(TARGET / "release/descente", PROGRAM)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.stem in GROUPS:
            item.add_marker(pytest.mark.xdist_group(GROUPS[item.path.stem]))


@pytest.fixture(scope="session")
def binary(tmp_path_factory):
    """The command, set up away from the user's folders, in paths with spaces and accents."""
    os.environ["DESCENTE_HOME"] = str(HOME)
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("données perso"))
    os.environ.pop("CARGO_MANIFEST_DIR", None)
    run(PROGRAM, "setup")
    return PROGRAM


@pytest.fixture(scope="session")
def descente(binary):
    return lambda *arguments, **options: run(binary, *arguments, **options)


@pytest.fixture(scope="module")
def kernel(binary, tmp_path_factory):
    with Kernel(binary, tmp_path_factory.mktemp("un dossier à soi")) as kernel:
        yield kernel


@pytest.fixture(scope="session")
def course(descente, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cours d'été")
    descente("init", folder)
    return folder


@pytest.fixture(scope="session")
def site(descente, course, tmp_path_factory):
    """The French edition and one English notebook, exported as HTML."""
    out = tmp_path_factory.mktemp("site")
    descente("export", course / "fr", course / "en/00-getting-started.ipynb", "--to", "html", "--out", out)
    return out


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("DESCENTE_BROWSER") or shutil.which("chromium"), args=flags
        )


@pytest.fixture
def page(browser):
    """A page that fails the test if it asks the network for anything."""
    context = browser.new_context(viewport={"width": 1300, "height": 900})
    context.set_default_timeout(90_000)
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1"), refuse)
    yield context.new_page()
    context.close()
    assert outside == []
