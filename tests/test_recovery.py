"""Nothing is lost, whatever stops a cell or a process."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import FIGURE, Kernel, gone

WORK = """language("en")?;
struct Point(f64);
let (point, mut list) = (Point(1.5), vec![1.0]);
let bowl = Surface::new(|a, b| a * a + b * b);
bowl.contours().save_svg("figure.svg")?;
Data::cars()?.least_squares().save("model.json")?;"""
BEGUN = 'list.push(9.0); let point = 0; fn late() {} println!("begun");'


def assert_whole(kernel, folder):
    assert kernel.ok("(point.0, &list)").text.endswith("(1.5, [1.0, 2.0])")
    # A map is worked out on several threads.
    assert "level" in kernel.ok("bowl.contours()").text.lower()
    assert "0.25" in kernel.ok(FIGURE).text and "does not exist yet" in kernel.run("late()").text
    assert sorted(path.name for path in folder.glob("*.*")) == []


@pytest.fixture
def working(binary, tmp_path):
    with Kernel(binary, tmp_path) as kernel:
        kernel.ok(WORK)
        kernel.run("let moved = vec![1]; panic!();")
        kernel.ok("list.push(2.0);")
        for name in "figure.svg", "model.json":
            (tmp_path / name).unlink()
        yield kernel


def test_a_cell_that_is_stopped_or_dies_changes_nothing_and_nothing_runs_again(working, tmp_path):
    working.ok('let born = std::time::Instant::now(); std::fs::write("mine.txt", "old")?;')
    born = working.ok("born").text
    (tmp_path / "mine.txt").unlink()
    for ending, words in [
        ("loop {}", "You stopped this cell"),
        ('loop { println!("again"); }', "You stopped this cell"),
        ('std::process::Command::new("sleep").arg("600").status()?;', "You stopped this cell"),
        ("fn deep(n: u64) -> u64 { deep(n + 1) + 1 }\ndeep(0)", "The stack overflowed"),
        ("std::process::exit(0);", "stopped on `exit`"),
        ("std::process::abort();", "crashed"),
    ]:
        reply = (working.stop if "You" in words else working.run)(BEGUN + ending)
        [error] = reply.errors
        assert words in error["evalue"] and error["evalue"].endswith("earlier cells are intact."), ending
        assert "SIG" not in reply.text and "runtime" not in reply.text
        assert_whole(working, tmp_path)
    assert working.ok("born").text == born


def test_stop_while_idle_does_nothing_and_stop_while_compiling_runs_nothing(working, tmp_path):
    working.manager.interrupt_kernel()
    working.manager.signal_kernel(signal.SIGINT)
    time.sleep(0.3)
    assert working.ok("list.len()").text == "2"
    endless = "#[allow(long_running_const_eval)] const N: u8 = loop {};\nN"
    for cell in "loop {}", endless:
        reply = working.run(
            BEGUN + cell, lambda m: m["msg_type"] == "execute_input" and working.manager.interrupt_kernel()
        )
        assert "You stopped" in reply.text
        assert_whole(working, tmp_path)


@pytest.mark.parametrize("victims", ["engine", "engine's child", "runner", "all"])
@pytest.mark.parametrize("is_running", [False, True])
def test_variables_outlive_any_process_that_is_killed(working, tmp_path, victims, is_running):
    engine, runner = working.processes["engine"], working.processes["runner"]
    time.sleep(0.2)
    everyone = [*runner.children(), runner, *engine.children(), engine]
    doomed = {"engine": [engine], "engine's child": engine.children(), "runner": [runner], "all": everyone}[victims]

    def kill(message=None):
        if message is None or message["msg_type"] == "stream":
            for process in doomed:
                process.kill()

    if is_running and victims != "engine's child":
        [error] = working.run(BEGUN + "loop {}", kill).errors
        assert "intact" in error["evalue"]
    else:
        kill()
        assert gone(doomed)
        time.sleep(0.2)
        assert ("has been started again" in working.ok("1").text) == (victims != "runner")
    assert_whole(working, tmp_path)


@pytest.mark.parametrize(
    "cell",
    [":quit", "(" * 100_000, "1" + "+1" * 600_000, "\0", "\r\n}", "#![no_std]", "é\u0301'"],
    ids=lambda cell: ascii(cell[:8]),
)
def test_no_cell_breaks_the_kernel(kernel, cell):
    kernel.ok("let kept = 7;")
    assert kernel.run(cell).status == "error"
    assert kernel.complete(cell[:1000])["status"] == "ok"
    assert kernel.ok("kept").text.endswith("7")


def test_a_kernel_ends_with_its_server_even_in_an_endless_cell(binary, tmp_path):
    server = f"""import pathlib, time, support
with support.Kernel({str(binary)!r}, pathlib.Path({str(tmp_path)!r})) as kernel:
    kernel.run('println!("begun"); loop {{}}', lambda message: message["msg_type"] == "stream" and print(flush=True))"""
    settings = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "PYTHONPATH": os.path.dirname(__file__)}
    with subprocess.Popen([sys.executable, "-c", server], stdout=subprocess.PIPE, env=settings) as process:
        process.stdout.readline()
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        assert len(family) == 5 and gone(family)
    assert list((tmp_path / "descente/kernels").iterdir()) == []
