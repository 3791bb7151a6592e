"""This prints every figure in docs/performance.md, or those of the benchmarks that are named.

`quick` is a short run that needs no outside data.
"""

import importlib
import sys
import warnings

from sklearn.exceptions import ConvergenceWarning

NAMES = (
    "grid",
    "accuracy",
    "coverage",
    "kernels",
    "waiting",
    "redraw",
    "network",
    "launch",
    "features",
    "large",
    "memory",
    "loading",
    "decisions",
    "room",
    "classroom",
)

if __name__ == "__main__":
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    if unknown := set(sys.argv[1:]) - {"quick", *NAMES}:
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: quick {' '.join(NAMES)}.")
    for name in sys.argv[1:] or NAMES:
        print(f"## {name}\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").main()
