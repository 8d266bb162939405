"""Timing kernels as a notebook sees them."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager


@dataclass
class Kernel:
    client: BlockingKernelClient
    printed: str = ""
    # What the last cell spent being compiled and running, by the kernel's own account.
    working: float = 0

    def run(self, code: str) -> float:
        """The seconds that a cell takes."""
        self.printed = ""

        def collect(message: dict[str, Any]) -> None:
            self.printed += message["content"].get("text", "") + message["content"].get("evalue", "")

        start = time.perf_counter()
        reply = self.client.execute_interactive(code, output_hook=collect, timeout=900)
        if reply["content"]["status"] != "ok":
            raise RuntimeError(f"{code}\n{self.printed}")
        self.working = sum(reply["metadata"].get("seconds", {}).values())
        return time.perf_counter() - start


@contextmanager
def started(argv: list[str]) -> Iterator[Kernel]:
    with tempfile.TemporaryDirectory() as folder:
        spec = Path(folder, "measured")
        spec.mkdir()
        (spec / "kernel.json").write_text(json.dumps({"argv": [*argv, "{connection_file}"], "display_name": ""}))
        manager = KernelManager(kernel_name="measured", kernel_spec_manager=KernelSpecManager(kernel_dirs=[folder]))
        private = {"JUPYTER_PATH": folder, "EVCXR_CONFIG_DIR": folder, "IPYTHONDIR": folder}
        manager.start_kernel(cwd=folder, env=os.environ | private, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        client = manager.client()
        client.start_channels()
        try:
            client.wait_for_ready(timeout=300)
            yield Kernel(client)
        finally:
            client.stop_channels()
            manager.shutdown_kernel()


def opening(argv: list[str], figure: str) -> dict[str, float]:
    """Medians over three starts of: the time to the first figure, and that of a later one."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        with started(argv) as kernel:
            kernel.run(figure)
            first = time.perf_counter() - start
            runs.append({"start": first, "later": statistics.median(kernel.run(figure) for _ in range(5))})
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def overhead(argv: list[str], figure: str) -> float:
    """The median time of a cell that goes neither to compiling it nor to running it."""
    with started(argv) as kernel:
        return statistics.median(kernel.run(figure) - kernel.working for _ in range(31))
