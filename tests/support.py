"""Driving the product as its users do: the command, a kernel, a notebook file."""

import json
import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
import psutil
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
PROGRAM = TARGET / "dossier d'essai é/descente"
HOME = PROGRAM.parent / "cache"
NOTEBOOKS = ROOT / "notebooks"
RECORDS = "application/vnd.descente.items"
FIGURE = "Curve::new(|θ| θ * θ).descend().from(3).rate(0.25).steps(4).plot()"


def edition(language):
    return sorted((NOTEBOOKS / language).glob("*.ipynb"))


def read(path):
    return nbformat.read(path, as_version=4)


def write_notebook(path, *sources):
    """A source that starts with `md:` is prose."""
    cells = [
        nbformat.v4.new_markdown_cell(source[3:]) if source.startswith("md:") else nbformat.v4.new_code_cell(source)
        for source in sources
    ]
    spec = {"name": "descente", "display_name": "Descente (Rust)", "language": "rust"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": spec}), path)
    return path


def new_home(folder, *pieces):
    """A cache with the library's dependencies already built, and with links to `pieces` of the tests' own."""
    shutil.copytree(HOME / "build", folder / "build")
    for piece in (path for name in pieces for path in HOME.glob(f"{name}-*")):
        (folder / piece.name).symlink_to(piece)
    return str(folder)


def compile_quickly(folder):
    """Has a set-up that is run from this folder leave the library unoptimised."""
    (folder / ".cargo").mkdir()
    (folder / ".cargo/config.toml").write_text("profile.release.package.descente.opt-level = 0\n")
    return folder


def plain(text):
    """Without French typography, colours or line breaks."""
    return re.sub(r"\s+", " ", re.sub(r"\x1b\[[\d;]*m", "", text)).replace("’", "'")


def run(*command, check=True, timeout=900, **options):
    result = subprocess.run([str(part) for part in command], capture_output=True, text=True, timeout=timeout, **options)
    assert not check or result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result


def gone(processes):
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        try:
            if not any(process.is_running() and process.status() != psutil.STATUS_ZOMBIE for process in processes):
                return True
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.05)
    return False


@dataclass
class Reply:
    status: str = ""
    text: str = ""
    records: list = field(default_factory=list)
    html: str = ""
    outputs: list = field(default_factory=list)

    @classmethod
    def of(cls, outputs, status=""):
        """From the outputs that a notebook keeps."""
        data = [output.get("data", {}) for output in outputs]
        said = (
            o.get("text") or "\n".join([*o.get("traceback", []), d.get("text/plain", ""), ""]).lstrip("\n")
            for o, d in zip(outputs, data, strict=True)
        )
        records = [json.loads(line) for part in data for line in part.get(RECORDS, "").split("\n") if line]
        html = "".join(part.get("text/html", "") for part in data)
        return cls(status, plain("".join(said)).strip(), records, html, outputs)

    @property
    def errors(self):
        return [output for output in self.outputs if output["output_type"] == "error"]


def kept(messages):
    """The outputs that are left in a cell once its messages have come."""
    outputs = []
    for message in messages:
        kind, content = message["msg_type"], message["content"]
        if kind == "clear_output":
            outputs.clear()
        elif kind == "update_display_data":
            next(output for output in outputs if output.get("transient") == content["transient"]).update(content)
        elif kind in ("stream", "display_data", "execute_result", "error"):
            outputs.append({"output_type": kind, **content})
    return outputs


def is_unshown(cell):
    """Whether a cell is published with no output."""
    return bool({"predict", "withhold"} & set(cell.metadata.get("tags", [])))


def assert_current(cell, reply):
    """A cell's stored outputs are those of today's crate: its words, its numbers and its pictures."""
    stored = Reply.of(cell.outputs)
    if not re.search(r"\.train\(|network|sweep", cell.source):
        assert (stored.text, stored.records) == (reply.text, reply.records), cell.id
        return
    # A training magnifies the last bits, in which processors differ.
    number = r"−?\d+(?:[ ,]\d{3})*(?:[.,]\d+)?"
    assert re.sub(number, "#", stored.text) == re.sub(number, "#", reply.text), cell.id
    grouping = " " if re.search("[éèû]", stored.text) else ","
    before, after = (
        [float(found.replace(grouping, "").replace(",", ".").replace("−", "-")) for found in re.findall(number, text)]
        for text in (stored.text, reply.text)
    )
    assert after == pytest.approx(before, rel=0.25, abs=0.05), cell.id


class Kernel:
    def __init__(self, program, folder, env=None, cwd=None):
        spec = folder / "kernels/under-test"
        spec.mkdir(parents=True, exist_ok=True)
        argv = [str(program), "--control_file", "{connection_file}"]
        (spec / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": "", "interrupt_mode": "message"}))
        specs = KernelSpecManager(kernel_dirs=[str(spec.parent)])
        self.manager = KernelManager(kernel_name="under-test", kernel_spec_manager=specs)
        self.manager.start_kernel(cwd=cwd or folder, env=os.environ | (env or {}), stdout=subprocess.DEVNULL)
        self.client = self.manager.client()
        self.client.start_channels()

    def __enter__(self):
        self.client.wait_for_ready(timeout=300)
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def run(self, code, on_message=lambda _: None, **options):
        self.messages = []

        def take(message):
            self.messages.append(message)
            on_message(message)

        answer = self.client.execute_interactive(code, output_hook=take, timeout=600, **options)
        return Reply.of(kept(self.messages), answer["content"]["status"])

    def ok(self, code, **options):
        reply = self.run(code, **options)
        assert reply.status == "ok" and not reply.errors, (code, reply.text)
        return reply

    def stop(self, code):
        """Runs a cell, and presses Stop once it has printed."""
        return self.run(code, lambda message: message["msg_type"] == "stream" and self.manager.interrupt_kernel())

    def complete(self, code, after=""):
        return self.client.complete(code + after, len(code), reply=True, timeout=120)["content"]

    @property
    def processes(self):
        """The front's own children: its engine, which is started as a kernel is, and its runner."""
        children = psutil.Process(self.manager.provisioner.pid).children()
        return {"engine" if "--control_file" in child.cmdline() else "runner": child for child in children}
