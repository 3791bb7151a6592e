"""A search holds one sample and one set of folds, on which any number of grids are validated."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.splits import checked_seed
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress
from svmdash.tuning.folds import Sample, Splits, given_splits, make_folds, stratified_sample
from svmdash.tuning.grid import Grid
from svmdash.tuning.metrics import resolved_metric
from svmdash.tuning.plan import SweepShape, plan_sweep, rows_to_tune_on, rows_within_budget, why_sampled
from svmdash.tuning.ranges import values_beyond
from svmdash.tuning.records import Records
from svmdash.tuning.spec import ModelSpec
from svmdash.tuning.sweeper import Sweeper

DEFAULT_FOLDS = 5
_MAX_EXTENSIONS = 3
_MAX_KEPT_FEATURES = 16 * memory.MB


class Search:
    """Grids of one search can be compared, as they share their rows and folds."""

    def __init__(self, data: Dataset, splits: Splits, metric: str, seed: int, rows: int) -> None:
        self.data = data
        self.splits = splits
        self.metric = metric
        self.seed = seed
        self.sample = Sample.of(data, stratified_sample(data, rows, seed))
        self.folds = make_folds(data, splits, self.sample.rows, seed)
        self.on_validation_part = False
        self._encoded: dict[tuple[Any, ...], Any] = {}
        self._tree_weights: dict[bytes, np.ndarray] = {}

    @classmethod
    def planned(
        cls,
        data: Dataset,
        specs: Sequence[ModelSpec],
        *,
        cv: Any,
        metric: str,
        seed: int,
        Cs: int,
        values: int,
    ) -> "Search":
        """Return a search on as many rows as each of the `specs` can take, with a grid of this size."""
        metric = resolved_metric(data, metric)
        on_validation_part = cv is None and data.validation is not None
        if on_validation_part:
            data, cv = data.validation_split()
        splits = given_splits(data, DEFAULT_FOLDS if cv is None else cv)
        shape = SweepShape.of(data, splits, Cs, values)
        rows = min(rows_within_budget(data, spec, shape, rows_to_tune_on(len(data))) for spec in specs)
        search = cls(data, splits, metric, checked_seed(seed), rows)
        search.on_validation_part = on_validation_part
        return search

    @property
    def sampled_share(self) -> float:
        return len(self.sample.rows) / len(self.data)

    def blank_grid(self, spec: ModelSpec, Cs: np.ndarray, values: np.ndarray) -> Grid:
        return Grid(
            spec=spec,
            Cs=Cs,
            values=values,
            metric=self.metric,
            classes=self.data.classes,
            folds=self.folds,
            records=Records.blank(self.folds, len(values), len(Cs), len(self.data.classes)),
            sample=self.sample.rows,
            table_rows=len(self.data),
            on_validation_part=self.on_validation_part,
            notes=why_sampled(len(self.sample.rows), len(self.data)),
        )

    def on_rows(self, rows: int, most_folds: int) -> "Search":
        """Return the same search on another number of rows, with its first folds only."""
        other = Search(self.data, self.splits, self.metric, self.seed, rows)
        other.folds = other.folds[:most_folds]
        return other

    def fill(self, grid: Grid, progress: Progress, column_order: list[int] | None = None) -> Grid:
        """Make the fits of a blank grid. Its records fill in as they finish, in `column_order` if given."""
        # The splits may name only sampled rows, so their share of the table says nothing about the folds.
        training_share = max(fold.training for fold in self.folds) / len(self.sample.rows)
        shape = SweepShape(training_share, len(self.folds), len(grid.Cs), len(grid.values))
        plan = plan_sweep(self.data, grid.spec, shape, len(self.sample.rows))
        with memory.reserved(plan.size, progress):
            start = time.perf_counter()
            Sweeper(self.sample, grid, self._encoding(grid.spec), plan, progress).run(column_order)
        return replace(grid, seconds=time.perf_counter() - start)

    def extend(self, grid: Grid, progress: Progress, *, Cs: bool = True, values: bool = True) -> Grid:
        """Add values of C or σ for as long as the best cell lies on an edge where the score still rises."""
        values = values and grid.spec.kernel.has_sigma and bool((np.diff(grid.values) > 0).all())
        for turn in range(_MAX_EXTENSIONS if Cs or values else 0):
            edges = [edge for edge in grid.rising_edges if (Cs if edge.along_C else values)]
            if not edges:
                break
            along_C, upwards = edges[turn % len(edges)]
            added = values_beyond(grid.Cs if along_C else grid.values, upwards)
            if not len(added):
                break
            strip = self.blank_grid(
                grid.spec, added if along_C else grid.Cs, grid.values if along_C else added
            )
            strip = self.fill(strip, progress.aside())  # Extensions are rare and short.
            low, high = (grid, strip) if upwards else (strip, grid)
            grid = replace(
                grid,
                Cs=np.union1d(grid.Cs, added) if along_C else grid.Cs,
                values=grid.values if along_C else np.union1d(grid.values, added),
                records=low.records.followed_by(high.records, along_C),
                seconds=grid.seconds + strip.seconds,
                extended=True,
            )
        return grid

    def _encoding(self, spec: ModelSpec) -> Callable[[int], Any]:
        """Return what encodes a fold. Small results are kept for extensions to use."""
        if spec.kernel.reads_substrings:
            return lambda number: None
        encoder = spec.encoder(self.sample.data, self._tree_weights)

        def encode(number: int) -> Any:
            key = (spec.preprocessing, spec.text, number)
            points = self._encoded.get(key)
            if points is None:
                fold = self.folds[number]
                points = encoder.encode(self.sample.positions(fold), fold.training)
                if 8 * points.size * len(self.folds) <= _MAX_KEPT_FEATURES:
                    self._encoded[key] = points
            return points

        self._encoded = {key: points for key, points in self._encoded.items() if key[0] == spec.preprocessing}
        return encode
