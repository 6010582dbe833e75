"""Fit principal components, beside those of scikit-learn's solvers that are accurate enough."""

from functools import partial
from typing import Any

import numpy as np
from sklearn import decomposition

from benchmarks.speed.harness import Call, Job, Side
from coursekit import datasets, features, images
from coursekit.arrays import Array


def faces() -> tuple[Array]:
    return (images.as_rows(datasets.load("faces").images),)


def digits() -> tuple[Array]:
    return (images.as_rows(datasets.load("digits").images),)


def large_faces() -> tuple[Array]:
    """Return six crops of each enlarged face: the shape of the Extended Yale B set."""
    large = [images.as_uint8(images.resize(x, (200, 184))) for x in datasets.load("faces").images]
    corners = [(top, left) for top in (0, 8) for left in (0, 8, 16)]
    crops = [face[top : top + 192, left : left + 168] for face in large for top, left in corners]
    return (np.reshape(crops, (len(crops), -1)) / 255,)


def ours(n_components: int | None, rows: Array) -> Call:
    return partial(features.PCA(n_components).fit, rows)


def theirs(n_components: int | None, dtype: str, rows: Array, **settings: Any) -> Call:
    model = decomposition.PCA(n_components, random_state=0, **settings)
    return partial(model.fit, rows.astype(dtype))


def variances_and_weights(model: Any, rows: Array) -> tuple[Array, Array]:
    return model.explained_variance_, np.abs(model.transform(rows[:20].astype(np.float64)))


def agree(tolerance: float, ours: tuple[Array, Array], theirs: tuple[Array, Array]) -> None:
    """Compare each variance, and each weight as a share of its component's standard deviation."""
    (variances, weights), kept = ours, len(ours[0])
    assert theirs[0][kept:].sum() < 1e-12 * variances[0], "We dropped a real direction."
    np.testing.assert_allclose(variances, theirs[0][:kept], tolerance**2)
    assert (np.abs(weights - theirs[1][:, :kept]) / np.sqrt(variances)).max() < tolerance


def _solvers(n_components: int | None, *names: str) -> dict[str, Side]:
    return {
        f"scikit-learn's `{name}`": partial(theirs, n_components, "float64", svd_solver=name)
        for name in names
    }


def _jobs() -> list[Job]:
    jobs, exact, rough = [], partial(agree, 1e-4), partial(agree, 0.03)
    randomised = partial(
        theirs, 50, "float32", svd_solver="randomized", n_oversamples=46, iterated_power=5
    )
    for shape, inputs, rounds in [
        ("400 × 10,304", faces, 3),
        ("2,400 × 32,256", large_faces, 1),
    ]:
        job = partial(Job, inputs=inputs, rounds=rounds, digest=variances_and_weights)
        for wanted, solver in (50, "arpack"), (None, "full"):
            title, peers = f"PCA, {shape}, {wanted or 'all'} components", _solvers(wanted, solver)
            jobs.append(job(title, ours=partial(ours, wanted), peers=peers, check=exact))
        title = f"PCA, {shape}, 50 components, where the peer may be rough"
        peers = {"scikit-learn's `randomized` in float32": randomised}
        jobs.append(job(title, ours=partial(ours, 50), peers=peers, check=rough))
    job = partial(Job, inputs=digits, digest=variances_and_weights)
    for wanted, solver in (50, "arpack"), (None, "full"):
        title = f"PCA, 5,000 × 784, {wanted or 'all'} components"
        peers = _solvers(wanted, solver, "covariance_eigh")
        jobs.append(job(title, ours=partial(ours, wanted), peers=peers, check=exact))
    return jobs


JOBS = _jobs()
