"""Prints every figure in docs/performance.md, or those of the benchmarks that are named."""

import importlib
import sys
import warnings

from sklearn.exceptions import ConvergenceWarning

NAMES = (
    "grid",
    "accuracy",
    "coverage",
    "kernels",
    "redraw",
    "network",
    "features",
    "large",
    "memory",
    "loading",
    "room",
)

if __name__ == "__main__":
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {' '.join(NAMES)}.")
    for name in sys.argv[1:] or NAMES:
        print(f"## {name}\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").main()
