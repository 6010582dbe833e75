"""What the lesson concludes about eigenfaces, measured on real photographs."""

import numpy as np

from coursekit import datasets, evaluate, pipelines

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
