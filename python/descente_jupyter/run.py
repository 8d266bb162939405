"""Runs the notebook on standard input for `descente`, and prints it with its outputs.

Arguments: the folder to run in, and the seconds allowed.
It stops at the first cell that fails, which gets the reason in its metadata.
An error in a cell tagged `raises-exception` is an ordinary output, as in nbconvert.
"""

import subprocess
import sys
import time

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

FAILURE = "descente_failure"


def tidy(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Without what depends on timing: the pieces that text came in, and the empty output that progress leaves."""
    kept: list[NotebookNode] = []
    for output in outputs:
        if kept and output.output_type == "stream" and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        elif output.get("data") != {"text/plain": ""}:
            kept.append(output)
    return kept


def run(notebook: NotebookNode, folder: str, seconds: int) -> None:
    code = [(index, cell) for index, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    for _, cell in code:
        cell.outputs, cell.execution_count = [], None
        cell.metadata.pop(FAILURE, None)

    client = NotebookClient(
        notebook,
        kernel_name="descente",
        allow_errors=True,
        record_timing=False,
        shutdown_kernel="immediate",
        startup_timeout=600,
    )
    client.reset_execution_trackers()
    with client.setup_kernel(cwd=folder, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL):
        deadline = time.monotonic() + seconds
        client.timeout_func = lambda _: max(1, round(deadline - time.monotonic()))
        for count, (index, cell) in enumerate(code, start=1):
            try:
                if time.monotonic() > deadline:
                    raise CellTimeoutError
                client.execute_cell(cell, index, execution_count=count)
            except CellTimeoutError:
                cell.metadata[FAILURE] = f"still running after {seconds} s"
                return
            except DeadKernelError:
                cell.metadata[FAILURE] = "the kernel died"
                return
            cell.outputs = tidy(cell.outputs)
            errors = [output.evalue for output in cell.outputs if output.output_type == "error"]
            if errors and "raises-exception" not in cell.metadata.get("tags", []):
                cell.metadata[FAILURE] = errors[0]
                return
        client.shutdown_kernel = "graceful"


if __name__ == "__main__":
    notebook = nbformat.read(sys.stdin, as_version=4)
    run(notebook, sys.argv[1], int(sys.argv[2]))
    nbformat.write(notebook, sys.stdout)
