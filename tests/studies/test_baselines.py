"""The short cuts of the other kinds of model cost them nothing against scikit-learn's defaults."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale

from svmdash.studies.model.baselines import Problem, boosting, network

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def test_bins_keep_few_values_apart_and_share_out_the_weight_of_many():
    train = np.column_stack([[5, 5, 5, 5, 7, 7, 9, 9], np.arange(8.0)])
    weights = np.array([1, 1, 1, 1, 1, 1, 3, 3.0])
    binned = Problem(train, np.array([[5.9, -1], [8.1, 99]]), np.zeros(8), weights).binned(4)
    assert binned.train.T.tolist() == [[0, 0, 0, 0, 1, 1, 2, 2], [0, 0, 0, 1, 1, 1, 2, 3]]
    assert binned.held.tolist() == [[0, 0], [2, 3]]


@pytest.mark.parametrize(
    ("baseline", "stock"),
    [(boosting, HistGradientBoostingClassifier(random_state=0)), (network, MLPClassifier(random_state=0))],
)
def test_a_baseline_is_as_good_as_the_stock_model(baseline, stock):
    points, codes = load_breast_cancer(return_X_y=True)
    points = scale(points)
    problem = Problem(points[::2], points[1::2], codes[::2], np.ones(len(codes[::2])))
    expected = roc_auc_score(
        codes[1::2], stock.fit(points[::2], codes[::2]).predict_proba(points[1::2])[:, 1]
    )
    assert max(roc_auc_score(codes[1::2], each[:, 1]) for each in baseline(problem)) > expected - 0.01
