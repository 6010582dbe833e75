"""What the lesson concludes about learned features, measured on real photographs."""

import numpy as np

from coursekit import datasets, distances, evaluate, features, pipelines
from coursekit.evaluate.conclusions import CALTECH_CLASSES
from coursekit.lessons.learned_features.exercises import equal_error_rate


@evaluate.conclusion(
    "On categories, among their natural backgrounds, the network is far ahead of designed "
    "features, and better still with larger pictures.",
    holds=lambda scores: (
        scores["DINOv2 at 224"] > scores["DINOv2"] > scores["bag of words"] + 0.2
        and scores["bag of words"] > scores["pixels"]
    ),
)
def categories() -> dict[str, float]:
    """Twenty categories of Caltech-101, with ten photographs of each: five for training and five
    for testing. Each score is a mean over ten splits.
    """
    caltech = datasets.load("caltech101", per_class=10)
    caltech = caltech.subset(np.isin(caltech.labels, CALTECH_CLASSES))
    models = {
        "pixels": pipelines.pixels(),
        "bag of words": pipelines.bag_of_words(),
        "DINOv2": pipelines.learned_features(),
        "DINOv2 at 224": pipelines.learned_features(224),
    }
    splits = [evaluate.split(caltech, 5, seed) for seed in range(10)]
    return {
        name: float(
            np.mean([model.fit(a.images, a.labels).score(b.images, b.labels) for a, b in splits])
        )
        for name, model in models.items()
    }


@evaluate.conclusion(
    "Verifying a pair at a strict threshold fails far more often than identifying a face does.",
    holds=lambda scores: scores["false rejections"] > 2 * (1 - scores["identified"]),
)
def verification() -> dict[str, float]:
    """DINOv2 on the Yale faces: 15 people under 11 lamps and expressions. Each photograph is
    identified among all the others. The threshold accepts 1% of these same impostor pairs.
    """
    yale = datasets.load("yale")
    rows = features.LearnedFeatures().fit_transform(yale.images)
    gaps = distances.euclidean(rows, rows)
    # A photograph is never compared with itself, or with a copy of itself.
    apart, same = yale.groups[:, None] != yale.groups, yale.labels[:, None] == yale.labels
    nearest = np.where(apart, gaps, np.inf).argmin(axis=1)
    genuine, impostor = gaps[np.triu(same & apart)], gaps[np.triu(~same)]
    return {
        "identified": float(np.mean(yale.labels[nearest] == yale.labels)),
        "equal error rate": float(equal_error_rate(genuine, impostor)),
        "false rejections": float(np.mean(genuine > np.quantile(impostor, 0.01))),
    }
