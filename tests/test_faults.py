"""What goes wrong in a classroom."""

import os
import random
import shutil
import signal
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import FIGURE, TARGET, Kernel, compile_quickly, new_home, run, write_notebook


def script(path, commands):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{commands}\n")
    path.chmod(0o755)
    return path


def test_eight_kernels_started_at_once_each_give_their_own_output(binary, tmp_path):
    def work(number):
        with Kernel(binary, tmp_path / str(number)) as kernel:
            kernel.ok(f"let mine = Curve::new(|θ| {number}.0 * θ * θ);")
            return kernel.ok("mine.slope(1)").text

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(8))) == [f"{2 * number}.0" for number in range(8)]


def test_a_kernel_works_after_a_restart(binary, tmp_path):
    with Kernel(binary, tmp_path) as kernel:
        kernel.client.execute(FIGURE)
        kernel.manager.restart_kernel(now=True)
        kernel.client.wait_for_ready(timeout=120)
        assert kernel.ok(FIGURE).records[0]["kind"] == "figure"


def test_fifty_kernels_killed_at_any_moment_leave_nothing_behind(binary, tmp_path, monkeypatch):
    moments = random.Random(1)

    def size(folder):
        # A killed kernel's engine is removing its folder meanwhile.
        counted = run(
            "du", "--summarize", "--bytes", "--dereference-args", "--exclude=__pycache__", folder, check=False
        )
        return int(counted.stdout.split()[0])

    # Other tests write to the common cache meanwhile.
    home = tmp_path / "cache"
    monkeypatch.setenv("DESCENTE_HOME", new_home(home, "python", "std", "library"))
    run(binary, "setup")

    def stored():
        return {piece.name: size(piece) for piece in home.iterdir()}

    before = stored()
    with tempfile.TemporaryDirectory() as scratch:
        for start in range(50):
            kernel = Kernel(binary, tmp_path, {"TMPDIR": scratch, "XDG_CACHE_HOME": scratch})
            if start % 10 == 0:
                kernel.client.wait_for_ready(timeout=120)
                kernel.client.execute(FIGURE)
                time.sleep(0.1)
            else:
                time.sleep(0.2 + 2 * moments.random() ** 3)
            kernel.kill()
            assert size(scratch) < 20_000_000
        with Kernel(binary, tmp_path, {"TMPDIR": scratch, "XDG_CACHE_HOME": scratch}) as kernel:
            kernel.ok(FIGURE)
            assert len(list(Path(scratch).glob("descente/kernels/**/cells"))) == 1
    assert stored() == before


def test_a_home_folder_with_a_space_works(binary, tmp_path):
    with Kernel(binary, tmp_path, {"XDG_CACHE_HOME": str(tmp_path / "Jean Élève")}) as kernel:
        assert kernel.ok(FIGURE).records[0]["kind"] == "figure"


def test_a_kernels_folder_beside_the_cache_works(binary, tmp_path):
    with tempfile.TemporaryDirectory(dir=TARGET) as near, Kernel(binary, tmp_path, {"XDG_CACHE_HOME": near}) as kernel:
        assert kernel.ok(FIGURE).records[0]["kind"] == "figure"


@pytest.mark.parametrize("manifest", ["[workspace]", "not ( valid"])
def test_cargos_files_in_the_temporary_folder_and_a_project_above_the_kernels_are_ignored(binary, tmp_path, manifest):
    (tmp_path / "shared/.cargo").mkdir(parents=True)
    (tmp_path / "shared/.cargo/config.toml").write_text('build.rustc-wrapper = "/bin/false"')
    for folder in tmp_path, tmp_path / "shared":
        (folder / "Cargo.toml").write_text(manifest)
    with Kernel(binary, tmp_path, {"TMPDIR": str(tmp_path / "shared"), "XDG_CACHE_HOME": str(tmp_path)}) as kernel:
        assert kernel.ok(FIGURE).records[0]["kind"] == "figure"
        assert {path.stat().st_mode & 0o777 for path in (tmp_path / "descente/kernels").glob("*/")} == {0o700}


def test_the_compiler_on_the_path_is_used_whatever_rustups_default(binary, tmp_path):
    if not shutil.which("rustup"):
        pytest.skip("this system has no rustup")
    other = tmp_path / "rustup/toolchains/other"
    for tool in "rustc", "cargo":
        script(other / "bin" / tool, "exit 1")
    (other / "lib").mkdir()
    (tmp_path / "rustup/settings.toml").write_text('version = "12"\ndefault_toolchain = "other"\n[overrides]\n')
    path = run("rustc", "--print", "sysroot").stdout.strip() + "/bin:" + os.environ["PATH"]
    settings = {"PATH": path, "RUSTUP_HOME": str(tmp_path / "rustup"), "RUSTUP_TOOLCHAIN": "other"}
    assert run("rustup", "which", "rustc", env=os.environ | settings).stdout.startswith(str(other))
    with Kernel(binary, tmp_path, settings) as kernel:
        assert kernel.ok(f"let figure = {FIGURE};\nfigure").records[0]["kind"] == "figure"


def test_set_up_finds_a_newer_python_beside_an_old_one(binary, tmp_path):
    for tool in "rustc", "cc":
        (tmp_path / tool).symlink_to(shutil.which(tool))
    script(tmp_path / "python3", "exit 1")
    script(tmp_path / "python3.12", '[ "$2" = -c ] || { echo "3.12 was asked for a $3"; exit 1; }')
    settings = {"PATH": str(tmp_path), "DESCENTE_HOME": new_home(tmp_path / "home", "std")}
    assert "3.12 was asked for a venv" in run(binary, "setup", check=False, env=os.environ | settings).stderr


def test_a_kernel_that_cannot_start_says_why_under_the_cell(binary, tmp_path):
    with Kernel(binary, tmp_path, {"PATH": str(tmp_path)}) as kernel:
        assert "rustup.rs" in kernel.run("1").errors[0]["evalue"]


def test_a_browser_that_sees_only_visible_folders_of_the_home_can_print_and_open_jupyter(descente, tmp_path):
    """As Ubuntu's Chromium, which is a snap."""
    home = tmp_path / "home"
    confined = script(
        tmp_path / "snap/bin/chromium",
        f"""for a; do case "$a" in
        *=/*|/*) case "${{a#*=}}" in "{home}"/[!.]*) ;; *) exit 1;; esac;; esac; done
        exec "{shutil.which(os.environ.get("DESCENTE_BROWSER", "chromium"))}" "$@" """,
    )
    home.mkdir()
    toolchain = {
        name: os.environ.get(name, Path.home() / f".{name[:-5].lower()}") for name in ("RUSTUP_HOME", "CARGO_HOME")
    }
    settings = (
        os.environ
        | toolchain
        | {"HOME": home, "DESCENTE_BROWSER": confined, "PATH": f"{os.environ['PATH']}:{confined.parent}"}
    )
    descente("export", write_notebook(tmp_path / "n.ipynb", FIGURE), "--to", "pdf", "--out", tmp_path, env=settings)
    assert "η = 0,25" in run("pdftotext", tmp_path / "n.pdf", "-").stdout and not list(home.glob("*print*"))
    assert descente("jupyter", "--runtime-dir", env=settings).stdout == f"{home}/descente-runtime\n"


def test_set_up_survives_being_killed_or_run_twice_and_follows_the_toolchain(binary, tmp_path, monkeypatch):
    home = tmp_path / "maison d'Élise"
    monkeypatch.setenv("DESCENTE_HOME", new_home(home))
    monkeypatch.chdir(compile_quickly(tmp_path))
    start = lambda: subprocess.Popen([binary, "setup"], stderr=subprocess.PIPE, text=True, start_new_session=True)  # noqa: E731

    # First the command alone is killed and its pip goes on; then all is killed, in the compiler.
    for stage, seconds, kill in ("Installing", 6, os.kill), ("Compiling", 1, os.killpg):
        setup = start()
        assert any(line.startswith(stage) for line in setup.stderr)
        time.sleep(seconds)
        kill(setup.pid, signal.SIGKILL)
        setup.communicate()
    rivals = [start(), start()]
    said = "".join(rival.communicate(timeout=900)[1] for rival in rivals)
    assert [rival.returncode for rival in rivals] == [0, 0] and said.count("Compiling") == 1, said
    assert run(binary, "setup").stderr == "Descente is ready.\n"

    real = shutil.which("rustc")
    shim = script(tmp_path / "bin/rustc", f'"{real}" "$@" || exit\n[ "$1" != -vV ] || echo "build: another"')
    monkeypatch.setenv("PATH", f"{shim.parent}:{os.environ['PATH']}")
    said = run(binary, "setup").stderr
    assert "Compiling" in said and "Installing" not in said
    run(binary, "figures", write_notebook(tmp_path / "n.ipynb", FIGURE), "--out", tmp_path / "out")
    shutil.rmtree(home)


@pytest.mark.parametrize(
    "missing, remedy",
    [("rustc", "rustup.rs"), ("cc", "apt install build-essential"), ("python3", "apt install python3 python3-venv")],
)
def test_a_missing_tool_is_named_with_its_remedy(binary, tmp_path, missing, remedy):
    for tool in {"rustc", "cc"} - {missing}:
        (tmp_path / tool).symlink_to(shutil.which(tool))
    result = run(
        binary, "setup", check=False, env=os.environ | {"PATH": str(tmp_path), "DESCENTE_HOME": str(tmp_path / "home")}
    )
    assert result.returncode == 1 and remedy in result.stderr


def test_missing_rust_src_is_named_with_its_remedy(binary, tmp_path):
    settings = {"RUST_SRC_PATH": str(tmp_path), "DESCENTE_HOME": str(tmp_path / "home")}
    result = run(binary, "setup", check=False, env=os.environ | settings)
    assert result.returncode == 1 and "rustup component add rust-src" in result.stderr


def test_after_set_up_nothing_needs_the_network(binary, tmp_path):
    isolated = ["unshare", "--net", *([] if os.geteuid() == 0 else ["--map-root-user"])]
    if not shutil.which("unshare") or run(*isolated, "true", check=False).returncode != 0:
        pytest.skip("this system cannot cut a process off the network")
    notebook = write_notebook(tmp_path / "n.ipynb", "Digits::test()?.plot()", FIGURE)
    script = 'ip link set lo up && "$0" setup && "$0" export "$1" --to pdf --out "$2"'
    run(*isolated, "sh", "-c", script, binary, notebook, tmp_path / "out")
    assert "η = 0,25" in run("pdftotext", tmp_path / "out/n.pdf", "-").stdout


def test_init_adds_what_is_missing_and_never_touches_a_students_notebook(descente, tmp_path):
    descente("init", tmp_path)
    edited, deleted = sorted((tmp_path / "fr").iterdir())[:2]
    edited.write_text("my work")
    deleted.unlink()
    assert "Wrote 1 files" in descente("init", tmp_path).stderr
    assert edited.read_text() == "my work" and deleted.exists()
