"""The formulas that several lessons show."""

import numpy as np

from svmdash.studies.plane.boundary import similarity_at
from svmdash.studies.plane.linear import Line, Straight
from svmdash.ui.stage.formula import Formula, sum_of_products, worked
from svmdash.wording import tr


def objective_formula(line: Line, title: str = tr("The SVM's objective")) -> Formula:
    return worked(
        title,
        "C Σ cost + ½ Σ θⱼ²",
        "{} × {} + {}",
        [line.C, line.total_cost, line.penalty],
        lambda C, cost, penalty: C * cost + penalty,
    )


def score_formula(title: str, model: Straight, point: np.ndarray) -> Formula:
    pairs = list(zip(model.theta.tolist(), point.tolist(), strict=True))
    return sum_of_products(title, "z = θ₀ + θ₁x₁ + θ₂x₂", pairs, model.intercept)


def gaussian_formula(title: str, distance: float, sigma: float) -> Formula:
    symbols = "k(x, x′) = exp(−[‖x − x′‖²]/[2σ²])"
    return worked(title, symbols, "exp(−[{}²]/[2 × {}²])", [distance, sigma], similarity_at)


KERNEL_SCORE = Formula(tr("A kernel SVM's decision score"), "z = θ₀ + Σ αᵢ sᵢ k(xᵢ, x)")
