"""What the lesson concludes about eigenfaces, measured on real photographs."""

import numpy as np

from coursekit import challenges, datasets, evaluate, pipelines

EXPRESSIONS = ["happy", "normal", "sad", "sleepy", "surprised", "wink"]


@evaluate.conclusion(
    "Eigenfaces recognise people under the lamp that they were trained with, "
    "and fail when it moves.",
    holds=lambda scores: scores["same lamp"] > 0.9 and scores["lamp at one side"] < 0.6,
)
def lighting() -> dict[str, float]:
    """The Yale faces, 15 people. Training is on three expressions of each; testing is on three
    others, or under a real lamp to the left or right. Each score is a mean over ten splits.
    """
    yale = datasets.load("yale")
    usual = yale.subset(np.isin(yale.details["condition"], EXPRESSIONS))
    side_lit = yale.subset(np.isin(yale.details["condition"], ["leftlight", "rightlight"]))
    same, moved = [], []
    for seed in range(10):
        train, test = evaluate.split(usual, train_per_class=3, random_state=seed)
        model = pipelines.eigenfaces().fit(train.images, train.labels)
        same.append(model.score(test.images, test.labels))
        moved.append(model.score(side_lit.images, side_lit.labels))
    return {"same lamp": float(np.mean(same)), "lamp at one side": float(np.mean(moved))}


@evaluate.conclusion(
    "Eigenfaces do about as well as all the pixels, and no better. A shift hurts both.",
    holds=lambda scores: (
        abs(scores["eigenfaces"] - scores["pixels"]) < 0.05
        and scores["eigenfaces, shifted"] < scores["eigenfaces"] - 0.15
        and scores["pixels, shifted"] < scores["pixels"] - 0.15
    ),
)
def against_pixels() -> dict[str, float]:
    """The Yale faces, 15 people. Training is on five photographs of each, and testing on the rest,
    also moved by a tenth of their width. Each score is a mean over ten splits.
    """
    yale = datasets.load("yale", longest_side=64)
    models = {"eigenfaces": pipelines.eigenfaces(), "pixels": pipelines.pixels(64)}
    scores: dict[str, list[float]] = {}
    for seed in range(10):
        train, test = evaluate.split(yale, train_per_class=5, random_state=seed)
        shifted = [challenges.shift(face, face.shape[1] / 10) for face in test.images]
        for name, model in models.items():
            model.fit(train.images, train.labels)
            scores.setdefault(name, []).append(model.score(test.images, test.labels))
            scores.setdefault(f"{name}, shifted", []).append(model.score(shifted, test.labels))
    return {name: float(np.mean(each)) for name, each in scores.items()}
