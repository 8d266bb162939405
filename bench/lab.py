"""Timing notebooks that open and restart under `descente lab`, through its server as a browser does."""

import json
import os
import statistics
import subprocess
import tempfile
import time
import urllib.request
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import websocket

# The time that a student takes between two notebooks, at the very least.
PAUSE = 4


@dataclass
class Server:
    port: int
    token: str

    def call(self, method: str, path: str, body: object = None) -> Any:
        address = f"http://127.0.0.1:{self.port}/api/{path}?token={self.token}"
        request = urllib.request.Request(address, json.dumps(body).encode(), method=method)
        return json.loads(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read() or "null")

    def draw(self, kernel: str, figure: str) -> float:
        """The moment at which a cell's figure arrives."""
        channel = websocket.create_connection(
            f"ws://127.0.0.1:{self.port}/api/kernels/{kernel}/channels?token={self.token}", timeout=60
        )
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "session": "bench", "username": ""}
        request = {"header": header | {"version": "5.3"}, "parent_header": {}, "metadata": {}, "channel": "shell"}
        channel.send(json.dumps(request | {"content": {"code": figure, "silent": False}}))
        content: dict[str, Any] = {}
        while not {"text/html", "image/svg+xml"} & set(content.get("data", {})):
            if "evalue" in (content := json.loads(channel.recv())["content"]):
                raise RuntimeError(content["evalue"])
        drawn = time.perf_counter()
        channel.close()
        return drawn


@contextmanager
def serving(descente: Path, python: list[str]) -> Iterator[Server]:
    """The course's server, which also knows the kernel `numpy`, which `python` starts."""
    with tempfile.TemporaryDirectory() as folder:
        spec = Path(folder, "descente/data/kernels/numpy/kernel.json")
        spec.parent.mkdir(parents=True)
        spec.write_text(json.dumps({"argv": [*python, "{connection_file}"], "display_name": ""}))
        command = [str(descente), "lab", folder, "--no-browser", "--ip=127.0.0.1"]
        with subprocess.Popen(command, env=os.environ | {"XDG_DATA_HOME": folder}, stderr=subprocess.DEVNULL) as lab:
            try:
                about = Path(folder, f"descente/runtime/jpserver-{lab.pid}.json")
                while not about.exists() and lab.poll() is None:
                    time.sleep(0.2)
                time.sleep(PAUSE)
                found = json.loads(about.read_text())
                yield Server(found["port"], found["token"])
            finally:
                lab.terminate()


def first_figure(server: Server, name: str, figure: str) -> dict[str, float]:
    """Medians over five notebooks of the time to the first figure: on opening, and on restarting."""
    runs = []
    for _ in range(5):
        start = time.perf_counter()
        kernel = server.call("POST", "kernels", {"name": name})["id"]
        opened = server.draw(kernel, figure) - start
        time.sleep(PAUSE)
        start = time.perf_counter()
        server.call("POST", f"kernels/{kernel}/restart")
        runs.append({"open": opened, "restart": server.draw(kernel, figure) - start})
        server.call("DELETE", f"kernels/{kernel}")
        time.sleep(PAUSE)
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}
