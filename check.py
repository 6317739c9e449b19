"""Run ruff, mypy and pytest in an environment of their own: python check.py [pytest options]."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv-{}.{}".format(*sys.version_info)
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMANDS = [
    ["pip", "install", "--quiet", "--requirement", "tests/requirements.txt"],
    ["ruff", "check"],
    ["mypy", "--strict"],
    ["pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:]],
]

if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(HOME, with_pip=True)
    for command in COMMANDS:
        if status := subprocess.call([PYTHON, "-m", *command], cwd=ROOT):
            sys.exit(status)
