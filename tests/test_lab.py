"""Real JupyterLab, in Chromium."""

import os
import re
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
import psutil
import pytest
from players import check_rate_slider, check_stepper
from playwright.sync_api import expect
from support import gone, read, write_notebook


@contextmanager
def serving(binary, folder, **settings):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
    server = subprocess.Popen(
        [binary, "lab", *options], cwd=folder, env=os.environ | settings, stderr=subprocess.DEVNULL
    )
    # The server writes this file once it listens.
    about = Path(os.environ["XDG_DATA_HOME"], f"descente/runtime/jpserver-{server.pid}-open.html")
    for _ in range(600):
        if about.exists() and (found := re.search(r"token=(\w+)", about.read_text())):
            break
        time.sleep(0.2)
    try:
        yield f"http://127.0.0.1:{port}", found[1], psutil.Process(server.pid)
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(scope="module")
def lab(binary, descente, tmp_path_factory):
    folder = tmp_path_factory.mktemp("salle de TP")
    descente("init", folder)
    edited = read(folder / "fr/02-regression.ipynb")
    edited.cells[0].source += " Modifié."
    nbformat.write(edited, folder / "fr/edited.ipynb")
    with serving(binary, folder) as server:
        yield server


def open_notebook(page, lab, path):
    page.goto(f"{lab[0]}/lab/tree/{path}?reset&token={lab[1]}")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'")


def command(page, name, **arguments):
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args); }", [name, arguments])


def go_to(page, name):
    """Scrolls to the cell of that name, and returns it."""
    page.evaluate(
        """async (name) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex((cell) => cell.model.getMetadata("name") === name);
            await notebook.scrollToItem(notebook.activeCellIndex, "center");
        }""",
        name,
    )
    return page.locator(".jp-Cell.jp-mod-active")


def live_player(page, name):
    player = go_to(page, name).locator(".descente-alive")
    expect(player.locator(".descente-controls")).to_have_count(1)
    return player


def test_playgrounds_are_live_and_share_one_module(page, lab):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    open_notebook(page, lab, "fr/07-votre-optimiseur.ipynb")
    for _ in range(2):
        cell = go_to(page, "playground")
        game, address = cell.locator(".descente-playing"), page.url
        game.get_by_label("Coût").fill("(θ − 1)²")
        game.get_by_label("Contre").select_option("Newton")
        expect(game.get_by_role("status")).to_contain_text(
            "Avec Newton, η = 0,3, la descente converge en 52 pas vers θ ≈ 1"
        )
        expect(cell.locator(".descente-live-game")).to_have_count(1)
        assert page.url == address
        command(page, "notebook:run-cell")
    assert sum(url.endswith("/descente/web.js") for url in fetched) == 1
    stored = page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.content.activeCell.model.toJSON())")
    assert len(stored) < 200_000


def test_the_token_is_required(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{lab[0]}/api/contents")


def test_the_first_page_offers_both_editions(page, lab):
    page.goto(f"{lab[0]}/?token={lab[1]}")
    expect(page.get_by_role("link", name="Premiers pas")).to_be_visible()
    page.get_by_role("link", name="Descent in one dimension").click()
    expect(page.get_by_role("heading", name="The slope gives the direction")).to_be_visible()


def test_run_all_draws_the_headline_figures_and_live_players(page, lab):
    open_notebook(page, lab, "fr/01-dimension-un.ipynb")
    command(page, "notebook:clear-all-cell-outputs")
    expect(page.locator(".descente-figure")).to_have_count(0)
    command(page, "notebook:run-all-cells")
    for name, words in {"staircase": "41 possibles", "rates": "elle diverge", "ball-and-descent": "franchit"}.items():
        image = go_to(page, name).locator("img")
        expect(image).to_be_visible()
        assert words in image.get_attribute("alt") and image.evaluate("image => image.naturalWidth") > 500
    check_rate_slider(page, live_player(page, "rate-slider"))


def test_a_player_is_live_on_opening_and_survives_scrolling_and_running_again(page, lab):
    open_notebook(page, lab, "fr/02-regression.ipynb")
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    check_stepper(live_player(page, "stepper"))
    go_to(page, "cars")
    page.wait_for_timeout(500)
    check_stepper(live_player(page, "stepper"))
    command(page, "notebook:run-all-cells")
    check_stepper(live_player(page, "stepper"))


def test_any_other_notebook_is_untrusted_and_shows_stills(page, lab):
    open_notebook(page, lab, "fr/edited.ipynb")
    cell = go_to(page, "stepper")
    expect(cell.locator("img")).to_be_visible()
    expect(cell.locator("figcaption")).to_contain_text("Image fixe")
    assert cell.locator("img").evaluate("image => image.naturalWidth") == 600
    assert page.locator(".descente-controls, .jp-OutputArea script").count() == 0
    assert "DecompressionStream" not in cell.inner_text()
    go_to(page, "check-02c").get_by_text("Indice 1").click()
    expect(page.get_by_text("les deux pentes valent")).to_be_visible()


def type_and_run(page, code):
    command(page, "notebook:insert-cell-below")
    command(page, "notebook:replace-selection", text=code)
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    return page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")


def test_a_second_sitting_with_a_slip_a_question_a_flood_and_stop(page, lab):
    open_notebook(page, lab, "en/00-getting-started.ipynb")
    go_to(page, "curve")
    shown = type_and_run(page, "bowl.at(1)")
    expect(shown).to_contain_text("or has failed: choose the menu Run > Run All Above Selected Cell")
    expect(shown.get_by_text("E0425")).to_be_hidden()
    shown.get_by_text("Rust's full report").click()
    expect(shown.get_by_text("E0425")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Above Selected Cell").click()

    shown = type_and_run(page, "let mut line = String::new();\nstd::io::stdin().read_line(&mut line)?;\nline")
    shown.locator("input").fill("typed")
    shown.locator("input").press("Enter")
    expect(shown.locator(".descente-text")).to_have_text("typed")
    shown = type_and_run(page, 'loop { eprintln!("{}", "x".repeat(200)); }')
    expect(shown).to_contain_text("the rest of which is not shown")
    command(page, "notebook:interrupt-kernel")
    expect(shown).to_contain_text("You stopped this cell")
    expect(shown).not_to_contain_text("IOPub")
    expect(type_and_run(page, "bowl.at(2)")).to_contain_text("5.0")


def engines(server):
    """Those that the keeper of spares has started."""
    keepers = [child for child in server.children() if "Keeper" in child.environ().get("DESCENTE_ROLE", "")]
    return [engine for keeper in keepers for engine in keeper.children()]


def test_a_french_system_has_french_menus_a_spare_engine_and_its_files_kept(page, binary, descente, tmp_path):
    descente("init", tmp_path)
    notebook = write_notebook(tmp_path / "fr/n.ipynb", "1")
    with serving(binary, tmp_path, LANGUAGE="", LC_ALL="fr_CA.UTF-8") as lab:
        server = lab[2]
        held = {
            Path(file.path).parent.name.split("-")[0] for file in server.open_files() if file.path.endswith("/ready")
        }
        assert held == {"python", "jupyter", "library", "std"}
        [spare] = engines(server)
        open_notebook(page, lab, "fr/n.ipynb")
        expect(type_and_run(page, "!pwd")).to_contain_text(str(notebook.parent))
        assert Path(spare.cwd()) == notebook.parent
        expect(type_and_run(page, "bowl")).to_contain_text(
            "« Exécution », puis « Exécuter tout au-dessus de la cellule"
        )
        page.get_by_role("menuitem", name="Exécution").click()
        expect(
            page.locator(".lm-Menu").get_by_text("Exécuter tout au-dessus de la cellule sélectionnée")
        ).to_be_visible()
        family = server.children(recursive=True)
        server.kill()
        assert gone(family)


def test_a_hub_keeps_no_spare(binary, tmp_path):
    with serving(binary, tmp_path, JUPYTERHUB_USER="student") as lab:
        assert engines(lab[2]) == []
