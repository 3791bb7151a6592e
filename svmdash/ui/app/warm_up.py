"""Getting the compiled solver ready before anybody needs it."""

import subprocess
import sys
from pathlib import Path

from svmdash.io.samples import sample
from svmdash.studies.plane.boundary import PlaneFits
from svmdash.studies.plane.linear import fit_line
from svmdash.studies.plane.projection import plane_of
from svmdash.svm import voting
from svmdash.svm.kernels import GAUSSIAN
from svmdash.tuning.sweep import sweep


def warm_up() -> None:
    """Compiling leaves 100 MB behind and holds the GIL, so a child process fills numba's cache."""
    source, folder = Path(voting.__file__), voting.fit_one_vs_one.stats.cache_path  # type: ignore[attr-defined]
    if folder and not any(
        each.stat().st_mtime > source.stat().st_mtime for each in Path(folder).glob("voting.fit_one_vs_one-*")
    ):
        subprocess.run([sys.executable, "-m", __spec__.name], cwd=source.parents[2], check=False)
    _use_every_loop()


def _use_every_loop() -> None:
    data = sample("moons", 40)
    plane = plane_of(data)
    PlaneFits(plane, GAUSSIAN, 1).fit(1)
    fit_line(plane.points, plane.signs, 1)
    sweep(data, kernel="polynomial", C=1, degree=2)
    for name, kernel in (("wine", "gaussian"), ("dna", "string")):
        sweep(sample(name), kernel=kernel, C=1, cv=2)


if __name__ == "__main__":
    _use_every_loop()
