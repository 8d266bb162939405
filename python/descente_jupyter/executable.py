"""Where the `descente` command is."""

import os
import shutil
import sysconfig


def executable() -> str:
    """The command that started this Jupyter, or else the one that the wheel installed."""
    found = (
        os.environ.get("DESCENTE_EXECUTABLE")
        or shutil.which("descente", path=sysconfig.get_path("scripts"))
        or shutil.which("descente")
    )
    if found is None:
        raise FileNotFoundError("the descente command is missing: install the wheel again")
    return found
