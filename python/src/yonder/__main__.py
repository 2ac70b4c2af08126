"""`python -m yonder` is the command `yonder`, from the jar that this package carries."""

import os
import sys

from ._worker.process import SpawnError
from ._worker.spawn import find_jar, find_java

if __name__ == "__main__":
    try:
        command = [find_java(), "-jar", find_jar(), *sys.argv[1:]]
    except SpawnError as problem:
        sys.exit(f"yonder: {problem}")
    os.execv(command[0], command)
