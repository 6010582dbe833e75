"""Widgets for lesson 3, on eigenfaces."""

from collections.abc import Mapping

import numpy as np
from sklearn.pipeline import Pipeline

from coursekit import challenges, images
from coursekit.arrays import Array
from coursekit.datasets import Dataset
from coursekit.explore.core import Explorer, Paint, Position, choice, panels, slider, steps
from coursekit.features import PCA
from coursekit.lessons.eigenfaces import figures
from coursekit.plots import ORANGE, picture


def rebuild(pca: PCA, photographs: Mapping[str, Array]) -> Explorer:
    """Rebuild a photograph from its first k weights, beside what is left over."""
    most = pca.n_components_
    counts = [k for k in (0, 1, 2, 3, 5, 10, 20, 40, 80) if k < most] + [most]
    first = next(iter(photographs.values()))

    figure, (original, rebuilt, left_over) = panels(3, height=2.7)
    for axes, title in (original, "photograph"), (rebuilt, None), (left_over, None):
        picture(axes, first, title).remove()

    def draw(which: str, k: int) -> None:
        face = images.as_float(photographs[which])
        weights = pca.transform([face.ravel()])[0]
        likeness = (pca.mean_ + weights[:k] @ pca.components_[:k]).reshape(face.shape)
        original.imshow(face, cmap="gray", vmin=0, vmax=1)
        rebuilt.imshow(likeness, cmap="gray", vmin=0, vmax=1)
        left_over.imshow(face - likeness, cmap="RdBu_r", vmin=-0.5, vmax=0.5)
        rebuilt.set_title(f"rebuilt, k = {k}")
        left_over.set_title(f"left over: length {np.linalg.norm(face - likeness):.1f}")

    return Explorer(
        figure,
        draw,
        "A face, its reconstruction from k eigenfaces, and the difference between the two.",
        which=choice("Photograph", photographs),
        k=steps("Eigenfaces, k", counts, counts[len(counts) // 2]),
    )


def threshold(members: Array, strangers: Array) -> Explorer:
    """Move a threshold through two sets of distances, and count both kinds of error."""
    farthest = float(np.ceil(max(members.max(), strangers.max())))
    figure, axes = panels(1, height=2.6)
    groups = {"members": members, "strangers": strangers}
    figures.strips(axes, groups, "distance to the nearest stored weights (shaded: let in)")
    axes.set_xlim(0, farthest)

    def draw(place: tuple[float, float]) -> None:
        limit = place[0]
        axes.axvspan(0, limit, color=ORANGE, alpha=0.25, lw=0)
        axes.axvline(limit, color="black", ls="--")
        axes.set_title(
            f"members shut out {np.mean(members > limit):.0%}, "
            f"strangers let in {np.mean(strangers <= limit):.0%}"
        )

    return Explorer(
        figure,
        draw,
        "A dot for the distance of each member's photograph and each stranger's, and a threshold "
        "that can be dragged through them, with the two error rates.",
        place=Position("Threshold", axes, (farthest / 2, 0.5)),
    )


def paint_over(model: Pipeline, train: Dataset, face: Array) -> Explorer:
    """Paint on a face, and watch both distances. `model` is eigenfaces, fitted on `train`."""
    face = images.as_float(face)
    figure, (seen, rebuilt, nearest) = panels(3, height=2.9)
    for axes, title in (seen, "paint here"), (rebuilt, None), (nearest, None):
        picture(axes, face, title).remove()

    def draw(mask: Array, shade: str) -> None:
        painted = np.where(mask, {"white": 1, "grey": 0.5, "black": 0}[shade], face)
        weights = model["pca"].transform([painted.ravel()])
        gap, match = (each.item() for each in model["nearest"].kneighbours(weights))
        likeness = model["pca"].inverse_transform(weights).reshape(face.shape)
        stored = train.images[match]
        for axes, image in (seen, painted), (rebuilt, likeness.clip(0, 1)), (nearest, stored):
            axes.imshow(images.as_float(image), cmap="gray", vmin=0, vmax=1)
        rebuilt.set_title(f"redrawn: ε = {np.linalg.norm(painted - likeness):.1f}")
        nearest.set_title(f"nearest, {train.labels[match]}: gap {gap:.1f}")

    glasses = np.zeros(face.shape, bool)
    glasses[41:54, 4:64] = True
    return Explorer(
        figure,
        draw,
        "A face that can be painted on, its reconstruction with its distance from face space, and "
        "the training photograph with the nearest weights.",
        mask=Paint("Paint", seen, glasses, radius=6),
        shade=choice("Shade", ["black", "grey", "white"]),
    )


def disturb(model: Pipeline, train: Dataset, visitors: Dataset) -> Explorer:
    """Move and relight a face. `model` is `pipelines.eigenfaces`, fitted on `train`."""
    figure, (seen, rebuilt, nearest) = panels(3, height=2.7)
    for axes, title in (seen, "at the door"), (rebuilt, "what the weights keep"), (nearest, None):
        picture(axes, train.images[0], title).remove()

    def draw(person: str, right: int, brightness: float, side: float) -> None:
        face = visitors.images[int(np.argmax(visitors.labels == person))]
        face = challenges.relight(challenges.shift(face, right), brightness, side)
        weights = model["pca"].transform([face.ravel()])
        match = model["nearest"].kneighbours(weights)[1].item()
        likeness = model["pca"].inverse_transform(weights).reshape(face.shape)
        stored = train.images[match]
        for axes, image in (seen, face), (rebuilt, likeness.clip(0, 1)), (nearest, stored):
            axes.imshow(images.as_float(image), cmap="gray", vmin=0, vmax=1)
        name = train.labels[match]
        nearest.set_title(f"nearest, {name}: {'✓ right' if name == person else '✗ wrong'}")

    return Explorer(
        figure,
        draw,
        "A face that can be moved and relit, its reconstruction from the eigenfaces, and the "
        "training photograph with the nearest weights, marked right or wrong.",
        still={"side": -0.8},
        person=choice("Member", visitors.classes[:8].tolist()),
        right=slider("Shift (pixels)", -16, 16, 1, 0),
        brightness=slider("Brightness", 0.4, 1.4, 0.05, 1),
        side=slider("Lamp, left to right", -1, 1, 0.1, 0),
    )
