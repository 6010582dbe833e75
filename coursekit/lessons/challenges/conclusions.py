"""What the lesson concludes about comparing pixels, measured on real photographs."""

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, scale

from coursekit import challenges, datasets, evaluate, features, models, pipelines


@evaluate.conclusion(
    "Pixels recognise a centred object from a nearby view. Any small change costs accuracy, "
    "and several together cost more than the worst of them.",
    holds=lambda scores: (
        scores["unchanged"] > 0.75
        and scores["unchanged"] > max(scores[name] for name in ("lighting", "scale", "moved"))
        and scores["all at once"] < min(scores[name] for name in ("lighting", "scale", "moved"))
    ),
)
def changes() -> dict[str, float]:
    """COIL-100: photographs of objects on a turntable. Training is on four views, 90° apart, and
    testing on those 30° from one. The changes are simulated: 60% of the brightness, 70% of the
    size, a move of 12 of the 128 pixels, and all three.
    """
    coil = datasets.load("coil100", longest_side=64)
    turn = (coil.details["azimuth"] - coil.details["azimuth"].min()) % 90
    train, test = coil.subset(turn == 0), coil.subset(np.isin(turn, (30, 60)))
    model = pipelines.pixels().fit(train.images, train.labels)
    trials = {
        "unchanged": (1, 1, 0),
        "lighting": (0.6, 1, 0),
        "scale": (1, 0.7, 0),
        "moved": (1, 1, 6),
        "all at once": (0.6, 0.7, 6),
    }
    scores = {}
    for name, (brightness, size, right) in trials.items():
        views = [challenges.shift(challenges.rescale(view, size), right) for view in test.images]
        seen = [challenges.relight(view, brightness) for view in views]
        scores[name] = model.score(seen, test.labels)
    return scores


@evaluate.conclusion(
    "Normalised correlation ignores a dimmer lamp, which defeats the distance. It does not ignore "
    "the shadows of a lamp that has moved.",
    holds=lambda scores: (
        scores["dimmed, by correlation"] > 0.9
        and scores["dimmed, by distance"] < 0.5
        and scores["lamp moved, by correlation"] < 0.6
    ),
)
def lamps() -> dict[str, float]:
    """Yale B: faces under real lamps. Each face is named by its best match among those lit from
    within 10° of the camera, across and up. "Dimmed" is the lamps within 25°, with the pixels
    halved. "Moved" is the lamps 50° or more to one side.
    """
    yale = datasets.load("yale_b", longest_side=48)
    across = np.abs(yale.details["azimuth"])
    angle = np.maximum(across, np.abs(yale.details["elevation"]))
    train, moved = yale.subset(angle <= 10), yale.subset(across >= 50)
    near = yale.subset((angle > 10) & (angle <= 25))
    dimmed = [challenges.relight(face, 0.5) for face in near.images]
    scores = {}
    # Among rows of mean 0 and equal length, the nearest is the one that correlates best.
    for name, normalise in ("distance", None), ("correlation", lambda rows: scale(rows, axis=1)):
        steps = features.Pixels(), FunctionTransformer(normalise), models.NearestNeighbours()
        model = make_pipeline(*steps).fit(train.images, train.labels)
        scores[f"dimmed, by {name}"] = model.score(dimmed, near.labels)
        scores[f"lamp moved, by {name}"] = model.score(moved.images, moved.labels)
    return scores
