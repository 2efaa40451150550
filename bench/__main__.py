import os
import sys
from collections.abc import Callable
from pathlib import Path

# One thread each. NumPy and Aer read these when they load.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

from . import (  # noqa: E402
    checking,
    chips,
    counting,
    cuts,
    dynamics,
    grover,
    noise,
    page,
    patches,
    scaling,
    tiling,
)

FOLDERS = [Path(argument) for argument in sys.argv[1:] if Path(argument).is_dir()]
SUITES: dict[str, Callable[[], None]] = {
    "patches": patches.main,
    "cuts": lambda: cuts.main(FOLDERS),
    "tetrominoes": tiling.tetrominoes,
    "pentominoes": tiling.pentominoes,
    "splitting": tiling.splitting,
    "noise": noise.main,
    "dynamics": dynamics.main,
    "grover": grover.main,
    "counting": counting.main,
    "checking": checking.main,
    "cliques": chips.main,
    "threads": scaling.threads,
    "growth": scaling.growth,
    "page": page.main,
}

if __name__ == "__main__":
    names = [name for name in sys.argv[1:] if name in SUITES or Path(name) not in FOLDERS]
    if unknown := set(names) - SUITES.keys():
        known = ", ".join(SUITES)
        sys.exit(f"“{unknown.pop()}” is no folder and no benchmark. Choose from {known}.")
    for name in names or (["cuts"] if FOLDERS else SUITES):
        SUITES[name]()
