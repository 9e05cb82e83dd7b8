"""Fitting an additive model, with its settings and calibration chosen by cross-validation.

The curves are fitted first. The grams are then fitted beside the curves' total, and so learn what
the curves miss. The model for a fold is made wholly without that fold's labels: its settings and
calibration come from a cross-validation of the other four.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
from loky import cpu_count
from scipy import sparse, special
from sklearn import config_context, set_config
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_limits

from sngdb.learning.design import Array, Curves, Examples

# Inverse penalties, as scikit-learn's C. The search starts in the middle and walks while it gains.
CURVE_FREEDOMS = (0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
GRAM_FREEDOMS = (0.0, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
# Scaling the curves' total up takes the grams' penalty off it.
TOTAL_SCALE = 3.0

Folds = frozenset[int]


@dataclass(frozen=True)
class Model:
    intercept: float
    slopes: Array
    weights: Array
    curve_freedom: float
    gram_freedom: float = 0.0

    def scaled(self, factor: float, shift: float) -> "Model":
        return replace(
            self,
            intercept=self.intercept * factor + shift,
            slopes=self.slopes * factor,
            weights=self.weights * factor,
        )


class Fitter:
    def __init__(self, examples: Examples, targets: Array, folds: Array, graded: bool) -> None:
        self.curves = Curves(examples.features, examples.values)
        self._grams = examples.present
        self._targets, self._folds, self._graded = targets, folds, graded
        # A fit that leaves out two folds serves the models of both.
        self._fit = cache(self._fit_without)

    def totals(self, model: Model) -> Array:
        """Each pair's logit, or its grade."""
        curves = self.curves.pieces @ model.slopes.astype(np.float32)
        totals: Array = model.intercept + curves + self._grams @ model.weights
        return totals

    def estimator(self, freedom: float, on_grams: bool) -> Any:
        if self._graded:
            return Ridge(alpha=0.25 / freedom)
        if on_grams:
            return LogisticRegression(C=freedom, solver="liblinear", tol=1e-2, random_state=0)
        return LogisticRegression(C=freedom, tol=1e-3, max_iter=200)

    def _fit_without(self, left_out: Folds, curve_freedom: float, gram_freedom: float) -> Model:
        rows = ~np.isin(self._folds, list(left_out))
        targets = self._targets[rows]
        no_weights = np.zeros(self._grams.shape[1])
        if np.ptp(targets) == 0 or not (gram_freedom or self.curves.features):
            intercept = targets.mean() if self._graded else _base_logit(targets)
            return Model(intercept, np.zeros(len(self.curves.features)), no_weights, curve_freedom)
        if not gram_freedom:
            fitted = self.estimator(curve_freedom, False).fit(self.curves.basis[rows], targets)
            slopes = self.curves.to_slopes @ fitted.coef_.ravel().astype(float)
            return Model(np.ravel(fitted.intercept_).item(), slopes, no_weights, curve_freedom)

        first = self._fit(left_out, curve_freedom, 0.0)
        total = TOTAL_SCALE * self.totals(first)[rows, None]
        fitted = self.estimator(gram_freedom, True)
        fitted.fit(sparse.hstack([total, self._grams[rows]], format="csr"), targets)
        coefficients = fitted.coef_.ravel()
        rescaled = first.scaled(TOTAL_SCALE * coefficients[0], np.ravel(fitted.intercept_).item())
        return replace(rescaled, weights=coefficients[1:], gram_freedom=gram_freedom)

    def _validate(
        self, pool: Executor, left_out: Folds, *freedoms: float
    ) -> tuple[float, float, float]:
        """The loss on held-out folds once calibrated, and the calibration's factor and shift."""
        totals = np.zeros(len(self._folds))

        def score(fold: int) -> None:
            held = self._folds == fold
            totals[held] = self.totals(self._fit(left_out | {fold}, *freedoms))[held]

        list(pool.map(score, set(self._folds.tolist()) - left_out))
        rows = ~np.isin(self._folds, list(left_out))
        totals, targets = totals[rows], self._targets[rows]
        if self._graded:
            return float(np.mean((totals - targets) ** 2)), 1.0, 0.0
        factor, shift = _calibration(totals, targets)
        logits = factor * totals + shift
        return float(np.mean(np.logaddexp(0, logits) - targets * logits)), factor, shift

    def model(self, fold: int, pool: Executor) -> Model:
        """The model that has seen nothing of a fold; for 0, the one that has seen them all."""
        left_out = frozenset({fold} - {0})
        validate = cache(partial(self._validate, pool, left_out))
        curves = _descend(CURVE_FREEDOMS, lambda freedom: validate(freedom, 0.0)[0])
        grams = _descend(GRAM_FREEDOMS, lambda freedom: validate(curves, freedom)[0])
        return self._fit(left_out, curves, grams).scaled(*validate(curves, grams)[1:])

    def models(self, advance: Callable[[int], None]) -> dict[int, Model]:
        models = {}
        with _fitting_threads() as pool:
            for fold in [0, *np.unique(self._folds).tolist()]:
                models[fold] = self.model(fold, pool)
                advance(1)
        return models


@contextmanager
def _fitting_threads() -> Iterator[Executor]:
    """Fits run side by side, one thread each, so no sum depends on the number of cores."""
    unchecked = {"assume_finite": True, "skip_parameter_validation": True}
    with (
        threadpool_limits(1),
        config_context(**unchecked),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        ThreadPoolExecutor(cpu_count(), initializer=partial(set_config, **unchecked)) as pool,
    ):
        yield pool


def _base_logit(labels: Array) -> float:
    """Smoothed, so that it is finite for one class."""
    return float(special.logit((labels.sum() + 0.5) / (len(labels) + 1)))


def _calibration(logits: Array, labels: Array) -> tuple[float, float]:
    """Platt's scaling. Scores that run against the labels tell nothing, and leave the base rate."""
    if np.ptp(labels):
        fitted = LogisticRegression(solver="liblinear", intercept_scaling=10)
        if (factor := fitted.fit(logits[:, None], labels).coef_.item()) > 0:
            return factor, fitted.intercept_.item()
    return 0.0, _base_logit(labels)


def _descend(choices: Sequence[float], loss: Callable[[float], float]) -> float:
    place = len(choices) // 2
    for step in (-1, 1):
        while 0 <= place + step < len(choices) and loss(choices[place + step]) < loss(
            choices[place]
        ):
            place += step
        if place != len(choices) // 2:
            break
    return choices[place]
