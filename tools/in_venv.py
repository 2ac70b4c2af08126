"""Makes the build's virtual environment, target/venv, unless it is up to date; then runs its Python.

python3 tools/in_venv.py                   only makes it
python3 tools/in_venv.py -m ruff format    any arguments are for its Python
python3 tools/in_venv.py --for dask ...    the same for target/venv-dask, from tools/requirements-dask.txt
"""

import subprocess
import sys
import venv
from pathlib import Path

TOOLS = Path(__file__).resolve().parent


def make(suffix: str) -> Path:
    """Returns its Python."""
    requirements = TOOLS / f"requirements{suffix}.txt"
    home = TOOLS.parent / "target" / f"venv{suffix}"
    python, stamp = home / "bin" / "python", home / "made-from.txt"
    recipe = f"{home}\n{sys.version}\n{requirements.read_text()}"
    if not (stamp.exists() and stamp.read_text() == recipe):
        print(f"Making {home}...", file=sys.stderr)
        venv.create(home, clear=True, symlinks=True, with_pip=True)
        pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--requirement", requirements], check=True, stdout=sys.stderr)
        # Written last, so that an install which was cut short is done again.
        stamp.write_text(recipe)
    return python


if __name__ == "__main__":
    is_named = sys.argv[1:2] == ["--for"]
    interpreter = make(f"-{sys.argv[2]}" if is_named else "")
    if arguments := sys.argv[3 if is_named else 1 :]:
        sys.exit(subprocess.call([interpreter, *arguments]))
