"""The reference page: each of its cells runs, and Shift-Tab on its call shows the same."""

import re

from support import NOTEBOOKS, Kernel

PAGE = (NOTEBOOKS.parent / "docs/reference.md").read_text()
ROWS = [
    (name, sentence, cell.replace("\\|", "|"))
    for name, sentence, cell in re.findall(r"^\| `(\w+)` \| (.*?) \| `(.*)` \|$", PAGE, re.M)
]


def test_each_cell_runs_and_shift_tab_shows_it_with_its_sentence(binary, tmp_path):
    assert len(ROWS) > 200
    faults = []
    with Kernel(binary, tmp_path) as kernel:
        kernel.ok(re.search(r"```rust\n(.*?)```", PAGE, re.S)[1])
        for name, sentence, cell in ROWS:
            faults += [(cell, error["evalue"]) for error in kernel.run(cell).errors]
            place = re.search(rf"\b{name}\(", cell).start() + 1
            found = kernel.client.inspect(cell, place, reply=True, timeout=60)["content"]["data"]
            if f"{sentence}: {cell}".replace("`", "") not in " ".join(found.get("text/plain", "").split()):
                faults.append((cell, found))
    assert not faults
