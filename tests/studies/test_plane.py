import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from svmdash.io.samples import SAMPLES, sample
from svmdash.studies.data import spread_of
from svmdash.studies.plane.mesh import Mesh, thinned
from svmdash.studies.plane.projection import DELETED, MAX_DRAWN_ROWS, REST, Edit, plane_of


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_is_seeded_and_has_a_plane(name):
    data = sample(name)
    assert data.digest == sample(name).digest
    plane = plane_of(data)
    assert np.isfinite(plane.points).all()
    assert plane.is_sampled == (len(data) > MAX_DRAWN_ROWS)
    spread = spread_of(data, data.features.columns[-1])
    np.testing.assert_array_equal(spread.counts.sum(axis=1), data.class_sizes)


def test_columns_keep_their_units_and_components_are_scikit_learns():
    wine = sample("wine")
    columns, components = plane_of(wine, 0, 12), plane_of(wine)
    np.testing.assert_allclose(columns.in_units(columns.points), wine.features[["alcohol", "proline"]])
    np.testing.assert_allclose(components.points, PCA(2).fit_transform(scale(wine.features)), atol=1e-9)
    assert np.bincount(columns.pair(REST, 2).codes).tolist() == [130, 48]
    assert np.bincount(columns.pair(2, 0).codes).tolist() == [48, 59]


def test_edits_leave_other_points_still():
    plane = plane_of(sample("wine"), 0, 12)
    edited = plane.edited((Edit(0, 0, 0, DELETED), Edit(1, 9, 9, 2), Edit(178, -9, 0, 0)))
    untouched = (edited.rows > 1) & (edited.rows < 178)
    np.testing.assert_array_equal(edited.points[untouched], plane.points[2:])
    assert edited.dataset().class_sizes.tolist() == [58, 71, 49]


@pytest.mark.parametrize("scaling", ["standard", "minmax", "none"])
def test_a_place_stays_where_it_is_under_every_scaling(scaling):
    standard = plane_of(sample("wine"), 0, 12)
    plane = standard.rescaled(scaling)
    place = standard.place_at(13, 900)
    assert plane.place_at(13, 900) == place
    np.testing.assert_allclose(plane.in_units(plane.points_at(place)), [13, 900], rtol=1e-3)
    np.testing.assert_allclose(plane.rescaled("standard").points, standard.points, atol=1e-9)


def test_row_numbers_are_the_tables_in_a_sample():
    data = sample("long")
    plane = plane_of(data, 0, 1).at_most(100)
    np.testing.assert_allclose(
        plane.in_units(plane.points), data.features.iloc[plane.row_numbers - 1, :2], atol=1e-9
    )


def test_thinned_curves_keep_their_gaps_and_stay_close_to_every_point():
    mesh = Mesh(np.array([[-3.0, -3], [3, 3]]))
    x, y = mesh.points.T
    levels = [x + y / 3, x**2 + y**2 - 4, np.sin(2 * x) - y * np.cos(y), x * 0 + 1]
    curves = [np.vstack([mesh.curve(each), [np.nan, np.nan]]) for each in levels]
    thin_curves = thinned(curves, 0.01)
    assert sum(map(len, thin_curves)) < sum(map(len, curves)) / 2
    for curve, thin in zip(curves, thin_curves, strict=True):
        assert np.isnan(thin).sum() == np.isnan(curve).sum()
        chords = np.diff(thin, axis=0)
        for point in curve[~np.isnan(curve[:, 0])]:
            shares = np.clip(((point - thin[:-1]) * chords).sum(axis=1) / (chords**2).sum(axis=1), 0, 1)
            assert np.nanmin(np.linalg.norm(thin[:-1] + shares[:, None] * chords - point, axis=1)) < 0.01
