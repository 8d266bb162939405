"""Installing outside the checkout, which is then moved away."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import FIGURE, HOME, NOTEBOOKS, ROOT, TARGET, compile_quickly, edition, new_home, read, run, write_notebook

TEST_HUB = os.environ.get("DESCENTE_TEST_HUB") == "1"
UPDATE = "\n/// Only in this copy.\npub const EDITION: i32 = 4242;\n"
# What is tested here is how the command is packed, not how fast it runs.
QUICK = [f"--config=profile.release.package.{name}.opt-level=0" for name in ("descente", "descente-cli")]


def forget_the_command():
    """The dependencies' build is shared, but cargo would also take one checkout's crates for another's."""
    for record in (TARGET / "release/.fingerprint").glob("descente-*"):
        shutil.rmtree(record)


@pytest.fixture(scope="module", autouse=True)
def home(binary, tmp_path_factory):
    """The updated library goes in a cache of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DESCENTE_HOME", new_home(tmp_path_factory.mktemp("cache"), "python", "std"))
        yield


def test_the_readmes_first_command_opens_the_checkouts_course(binary, tmp_path):
    browser, page = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\ncat "${{1#file://}}" > "{page}.part" && mv "{page}.part" "{page}"\n')
    browser.chmod(0o755)
    settings = os.environ | {"BROWSER": str(browser), "DESCENTE_HOME": str(HOME), "XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(["cargo", "run", "--release"], cwd=ROOT, env=settings, stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 600
            while not page.exists() and server.poll() is None and time.monotonic() < deadline:
                time.sleep(0.2)
            assert "/lab/tree/index.md?token=" in page.read_text()
            about = json.loads(next(tmp_path.glob("descente/runtime/jpserver-*.json")).read_text())
            assert about["root_dir"] == str(NOTEBOOKS)
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def built(binary, tmp_path_factory):
    """An updated course, installed by cargo and packed as a wheel, from a checkout that is now gone."""
    folder = tmp_path_factory.mktemp("install")
    checkout = folder / "dépôt du cours"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if (ROOT / name).is_file():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, checkout / name)
    with open(checkout / "crates/descente/src/lib.rs", "a") as source:
        source.write(UPDATE)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Update"]:
        run("git", *command, cwd=checkout)
    worked = checkout / edition("en")[0].relative_to(ROOT)
    worked.write_text(worked.read_text().replace("…", "3.5"))
    shared = {"env": os.environ | {"CARGO_TARGET_DIR": str(TARGET)}, "timeout": 3000}
    try:
        forget_the_command()
        run("cargo", "install", "--locked", "--git", checkout.as_uri(), "--root", folder / "cargo", *QUICK, **shared)
        run(
            sys.executable,
            "-m",
            "maturin",
            "build",
            "--release",
            "--out",
            folder / "wheels",
            *QUICK,
            cwd=checkout,
            **shared,
        )
    finally:
        forget_the_command()
    shutil.rmtree(checkout)
    return folder / "cargo/bin/descente", next((folder / "wheels").glob("*.whl"))


def test_cargo_install_runs_the_course_and_recompiles_the_updated_crate_once(built, tmp_path):
    program, _ = built
    run(program, "init", "course", cwd=compile_quickly(tmp_path))
    write_notebook(tmp_path / "new.ipynb", "assert_eq!(descente::EDITION, 4242);", "Digits::test()?.plot()")
    run(program, "figures", "course/fr/02-regression.ipynb", "new.ipynb", "--out", "figures", cwd=tmp_path)
    assert (tmp_path / "figures/course/fr/02-regression/stepper.png").exists()
    assert (tmp_path / "figures/new/digits.svg").exists()
    assert run(program, "setup").stderr == "Descente is ready.\n"


@pytest.fixture(scope="module")
def prefix(built):
    """A folder that other users could read, with the wheel installed in its `python`."""
    with tempfile.TemporaryDirectory() as folder:
        run("/usr/bin/python3" if TEST_HUB else sys.executable, "-m", "venv", f"{folder}/python")
        run(f"{folder}/python/bin/pip", "install", built[1])
        yield Path(folder)


def test_the_wheel_brings_jupyterlab_and_registers_its_kernel(prefix, tmp_path):
    tools, empty = prefix / "python/bin", tmp_path / "empty"
    empty.mkdir()
    assert (
        "Installing"
        not in run(tools / "descente", "init", "course", cwd=empty).stderr + run(tools / "descente", "setup").stderr
    )
    assert run(tools / "jupyter", "lab", "--version").stdout.startswith("4.")
    # The environment's own Jupyter, with nothing of it on the PATH.
    notebook = empty / "course/en/00-getting-started.ipynb"
    assert notebook.read_bytes() == edition("en")[0].read_bytes(), "the checkout's answers were shipped"
    run(tools / "jupyter", "nbconvert", "--execute", "--to", "markdown", notebook, cwd=empty)
    assert len(list(notebook.parent.glob("00*_files/*.svg"))) == 2
    failing = write_notebook(empty / "n.ipynb", FIGURE, "panic!();")
    assert run(tools / "jupyter", "nbconvert", "--execute", "--to", "html", failing, check=False).returncode != 0


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def hub(prefix, tmp_path):
    """The recipe of docs/class.md, on loopback, with two users who are removed afterwards."""
    if not TEST_HUB:
        pytest.skip("set DESCENTE_TEST_HUB=1, as root, to let this test create two system users")
    users = [f"descente{os.getpid()}{letter}" for letter in "ab"]
    sysroot = run("rustc", "--print", "sysroot").stdout.strip()
    shutil.copytree(sysroot, prefix / "rust", ignore=shutil.ignore_patterns("share"))
    run(prefix / "python/bin/pip", "install", "jupyterhub==6.1.1")
    run("npm", "install", "--prefix", prefix / "proxy", "configurable-http-proxy@5")
    path = f"{prefix}/python/bin:{prefix}/rust/bin:/usr/local/bin:/usr/bin:/bin"
    settings = os.environ | {"PATH": path, "DESCENTE_HOME": new_home(prefix / "home")}
    run(prefix / "python/bin/descente", "setup", env=settings, cwd=compile_quickly(tmp_path))
    run("chmod", "-R", "a+rX,go-w", prefix)
    (prefix / "users").mkdir(mode=0o755)
    port, token = free_port(), os.urandom(16).hex()
    configuration = (ROOT / "docs/jupyterhub_config.py").read_text().replace("/opt/descente", str(prefix))
    (prefix / "hub").mkdir(mode=0o700)
    (prefix / "hub/jupyterhub_config.py").write_text(f"""{configuration}
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_port = {free_port()}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.Authenticator.allowed_users = {users}
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{token}"
c.Spawner.args = ["--expose-app-in-browser"]
c.Spawner.http_timeout = 120
""")
    for user in users:
        run("useradd", "--create-home", "--home-dir", prefix / "users" / user, user)
        run("runuser", "-u", user, "--", prefix / "python/bin/descente", "init", prefix / "users" / user / "descente")
    with open(prefix / "hub/log", "w") as log:
        server = subprocess.Popen([prefix / "python/bin/jupyterhub"], cwd=prefix / "hub", stdout=log, stderr=log)
    try:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(120):
            try:
                json.load(opener.open(f"http://127.0.0.1:{port}/hub/api"))
                break
            except (OSError, ValueError):
                time.sleep(0.5)
        yield f"http://127.0.0.1:{port}", users, token, prefix
    finally:
        server.terminate()
        server.wait(120)
        print((prefix / "hub/log").read_text()[-5000:])
        for user in users:
            run("userdel", "--force", user, check=False)


def test_two_users_share_one_read_only_installation_on_jupyterhub(hub, browser):
    url, users, password, prefix = hub
    lesson = edition("fr")[2]
    pages = []
    for user in users:
        assert run("runuser", "-u", user, "--", "test", "-w", prefix / "home", check=False).returncode == 1
        pages.append(page := browser.new_context().new_page())
        page.set_default_timeout(180_000)
        page.goto(f"{url}/hub/login")
        page.fill("#username_input", user)
        page.fill("#password_input", password)
        page.click("#login_submit")
        page.get_by_role("link", name="Descendre sur une régression").click()
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        expect(page.locator(".descente-alive")).to_have_count(1, timeout=60_000)
        page.evaluate("""async () => {
            const run = (command) => jupyterapp.commands.execute(command);
            await run("notebook:clear-all-cell-outputs");
            window.finished = run("notebook:run-all-cells").then(() => run("docmanager:save"));
        }""")
    for user, page in zip(users, pages, strict=True):
        page.evaluate("async () => { await window.finished; }")
        saved = read(prefix / "users" / user / "descente/fr" / lesson.name)
        chatter = next(cell for cell in saved.cells if cell.metadata.get("name") == "chatter")
        assert "<img alt=" in chatter.outputs[0].data["text/html"]
        assert "const MODULE" in page.request.get(f"{url}/user/{user}/descente/web.js").text()
        path = page.evaluate("jupyterapp.shell.currentWidget.context.path")
        exported = page.request.get(f"{url}/user/{user}/nbconvert/html/{path}", timeout=180_000).text()
        assert "<img alt=" in exported and "<mjx-container" in exported
        page.context.close()
