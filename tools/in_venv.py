"""Makes the build's virtual environment, target/venv, unless it is up to date; then runs its Python.

python3 tools/in_venv.py                   only makes it
python3 tools/in_venv.py -m ruff format    any arguments are for its Python
"""

import subprocess
import sys
import venv
from pathlib import Path

REQUIREMENTS = Path(__file__).resolve().with_name("requirements.txt")
HOME = REQUIREMENTS.parent.parent / "target" / "venv"
PYTHON = HOME / "bin" / "python"
STAMP = HOME / "made-from.txt"


def make() -> None:
    recipe = f"{HOME}\n{sys.version}\n{REQUIREMENTS.read_text()}"
    if STAMP.exists() and STAMP.read_text() == recipe:
        return
    print(f"Making {HOME}...", file=sys.stderr)
    venv.create(HOME, clear=True, symlinks=True, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--requirement", REQUIREMENTS], check=True, stdout=sys.stderr)
    # Written last, so that an install which was cut short is done again.
    STAMP.write_text(recipe)


if __name__ == "__main__":
    make()
    if sys.argv[1:]:
        sys.exit(subprocess.call([PYTHON, *sys.argv[1:]]))
