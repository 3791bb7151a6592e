"""The links in the first release's manual open the same view with the same settings."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from svmdash.ui.state.settings import from_query, to_query
from tests.ui.tab import Tab, views_by_page

VIEWS = {
    "cost": "curves objectives logistic convexity",
    "margin": "geometry outlier beat",
    "kernels": "landmarks lift terms every_row gram gallery histograms strings",
    "bias_variance": "heatmap curves resamples scaling",
    "data": "overview columns",
    "model": "which test predict export",
}
VALUES = {
    "data": "separable outlier overlapping moons rings xor spirals imbalanced three_classes iris wine "
    "breast_cancer digits dna mixed wide long",
    "kernel": "gaussian linear polynomial chi2 intersection string",
    "scaling": "standard minmax none",
    "metric": "accuracy balanced_accuracy f1_macro roc_auc",
    "weights": "auto balanced none",
    "rows": "20 2000",
    "noise": "0 1.5",
    "folds": "2 10",
    "size": "3 21",
}


def test_every_view_and_every_value_is_still_known():
    for page, names in VIEWS.items():
        assert set(names.split()) <= {view.name for view in views_by_page()[page]}
    for name, texts in VALUES.items():
        for text in texts.split():
            values, notes = from_query({name: text})
            assert (list(values), notes) == ([name], [])


@pytest.mark.parametrize(
    ("link", "view"),
    [
        ("/margin?data=moons&C=10", "geometry"),
        ("/margin?data=xor&rows=20&noise=1.5&seed=7&present=1&points=300_0_0_1~6_0_0_-1", "geometry"),
        ("/bias_variance?data=moons&rows=60&size=3&C_range=0.1_100&sigma_range=1_10&shuffled=1", "heatmap"),
        ("/model?view=predict&data=iris&kernel=polynomial&C=2&degree=2&size=3&folds=2", "predict"),
    ],
)
def test_a_link_keeps_its_settings(link, view):
    tab = Tab(link)
    assert (tab.view.name, tab.session.notices) == (view, [])
    assert to_query(tab.settings) == dict(parse_qsl(urlsplit(link).query))


def test_a_tour_link_opens_the_same_step():
    tab = Tab("/?tour=5")
    assert (tab.page, tab.view.name, tab.workspace.source) == ("margin", "beat", "separable")
