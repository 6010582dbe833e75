"""What the lesson concludes about keypoint matching, measured on real photographs."""

import numpy as np

from coursekit import challenges, datasets, evaluate, features, pipelines


@evaluate.conclusion(
    "In clutter, keypoints recognise particular objects far better than pixels do, "
    "provided that the objects have texture.",
    holds=lambda scores: (
        scores["keypoints"] > scores["pixels"] + 0.2
        and scores["keypoints, most textured third"]
        > scores["keypoints, least textured third"] + 0.2
    ),
)
def clutter() -> dict[str, float]:
    """COIL-100, 30 objects. Six views of each are stored. The six between them, 30° away, are
    pasted off-centre on photographs. Texture is the number of keypoints in the stored views.
    """
    coil = datasets.load("coil100")
    coil = coil.subset(np.isin(coil.labels, coil.classes[:30]))
    train, test = (coil.subset(coil.details["azimuth"] % 60 == turn) for turn in (10, 40))
    random = np.random.default_rng(0)
    scenes = [
        challenges.spoil(
            image,
            image.max(axis=2) > 50,  # The turntable and the backdrop are nearly black.
            cluttered=1,
            offset=tuple(random.integers(-16, 17, 2)),
            random_state=random,
        )
        for image in test.images
    ]
    pixels = pipelines.pixels().fit(train.images, train.labels)
    is_right = pipelines.keypoints().fit(train.images, train.labels).predict(scenes) == test.labels
    counts = np.array([len(features.keypoint_sift(image)) for image in train.images])
    by_texture = sorted(train.classes, key=lambda label: counts[train.labels == label].sum())
    return {
        "pixels": pixels.score(scenes, test.labels),
        "keypoints": is_right.mean(),
        "keypoints, most textured third": is_right[np.isin(test.labels, by_texture[-10:])].mean(),
        "keypoints, least textured third": is_right[np.isin(test.labels, by_texture[:10])].mean(),
    }


@evaluate.conclusion(
    "Matching keypoints is a poor way to recognise a category. A bag of words does far better.",
    holds=lambda scores: scores["keypoints"] + 0.2 < scores["bag of words"],
)
def categories() -> dict[str, float]:
    """Caltech-101: aeroplanes, butterflies, chairs, cups, elephants and kangaroos, with 15 pictures
    of each for training and 15 for testing. Each score is a mean over ten splits.
    """
    caltech = datasets.load("caltech101", per_class=30)
    six = ["airplanes", "butterfly", "chair", "cup", "elephant", "kangaroo"]
    caltech = caltech.subset(np.isin(caltech.labels, six))
    splits = [evaluate.split(caltech, train_per_class=15, random_state=seed) for seed in range(10)]
    scores = {}
    for name, model in {
        "pixels": pipelines.pixels(),
        "keypoints": pipelines.keypoints(),
        "bag of words": pipelines.bag_of_words(),
    }.items():
        each = [model.fit(a.images, a.labels).score(b.images, b.labels) for a, b in splits]
        scores[name] = float(np.mean(each))
    return scores
