"""Starts the kernel from a wheel, whose kernel.json cannot know where it will be installed."""

import os
import subprocess
import sys

from descente_jupyter.executable import executable

if __name__ == "__main__":
    command = [executable(), "--control_file", sys.argv[1]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
