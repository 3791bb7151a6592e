"""The rows that a model is tested on, and the count of different models that have been scored on them."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.models.costs import cost_of_each_class
from svmdash.models.testing import score_on_test
from svmdash.studies.model.findings import Tested
from svmdash.ui.state.results import key_of
from svmdash.ui.state.session import Session
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import TEST_FILE
from svmdash.wording import tr


@dataclass(frozen=True, eq=False)
class Look:
    """A look scores the chosen model, with its costs or threshold, on the test rows."""

    session: Session
    tuning: Tuning
    own_rows: Dataset | None
    """These are the rows of the visitor's test file, which take the place of the test part."""

    @property
    def train(self) -> Dataset:
        return self.tuning.train if self.own_rows is None else self.tuning.data

    @property
    def rows(self) -> Dataset:
        return self.tuning.test if self.own_rows is None else self.own_rows

    @cached_property
    def _table(self) -> Hashable:
        # The table is the file, not its reading: dropping a column makes another model for the same rows.
        workspace = self.tuning.workspace
        source = workspace.second_files.get(TEST_FILE) or workspace.upload
        return source.file.digest if source else workspace.original.digest, self.rows.labels.name

    @cached_property
    def _model(self) -> Hashable:
        keywords = self.tuning.analysis.fit_keywords(probability=False)
        if "costs" in keywords:
            # Only the ratios of the costs decide a prediction.
            costs = cost_of_each_class(self.train.classes, keywords["costs"])
            keywords["costs"] = (costs / costs[0]).round(9)
        return key_of((self.train.digest, self.rows.digest, keywords))

    @property
    def _taken(self) -> frozenset[Hashable]:
        return self.session.looks.get(self._table, frozenset())

    @property
    def count(self) -> int:
        return len(self._taken)

    @property
    def is_taken(self) -> bool:
        return self._model in self._taken

    def take(self) -> None:
        self.session.looks[self._table] = self._taken | {self._model}

    def tested(self) -> Tested:
        """Return the scores. Whoever shows them to the visitor must `take` the look."""
        workspace, tuning = self.tuning.workspace, self.tuning
        file = workspace.second_files.get(TEST_FILE)
        results = workspace.results_with(file) if file else workspace.results
        scores = results.background(
            tr("Predicting the test rows"),
            score_on_test,
            tuning.analysis.model(self.train),
            self.rows,
            positive=tuning.decision.positive_class(self.train),
        )
        looks = len(self._taken | {self._model})
        if file is None:
            return Tested(scores, looks)
        shared = int(pd.Index(self.rows.row_hashes).isin(self.train.row_hashes).sum())
        return Tested(scores, looks, file.file.name, shared)
