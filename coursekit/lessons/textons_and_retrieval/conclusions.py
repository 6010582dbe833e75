"""What the lesson concludes about textons and retrieval, measured on real photographs."""

from collections import defaultdict

import numpy as np

from coursekit import datasets, distances, evaluate, features, images, kernels, models, pipelines
from coursekit.arrays import Array


def _grey_histograms(batch: images.Images) -> Array:
    return np.array([np.histogram(crop, 32, (0, 256))[0] / crop.size for crop in batch])


@evaluate.conclusion(
    "Textons recognise materials better than grey levels do, and far better than pixels, "
    "unless the material is turned.",
    holds=lambda scores: (
        scores["pixels"] + 0.2 < scores["textons"]
        and scores["grey histogram"] < scores["textons"]
        and scores["textons, turned"] < scores["textons"] - 0.1
    ),
)
def materials() -> dict[str, float]:
    """KTH-TIPS: 27 photographs of each of ten materials, at several distances and angles and under
    several lamps. Training is on 13 of each. Each score is a mean over ten splits.
    """
    kth = datasets.load("kth_tips", per_class=27)
    scores = defaultdict(list)
    for seed in range(10):
        train, test = evaluate.split(kth, train_per_class=13, random_state=seed)
        svm = models.SVM(kernels.Gaussian(distances.chi_square))
        svm.fit(_grey_histograms(train.images), train.labels)
        scores["grey histogram"].append(svm.score(_grey_histograms(test.images), test.labels))
        for name, model in {
            "pixels": pipelines.pixels(),
            "SIFT words": pipelines.bag_of_words(),
            "textons": pipelines.textons(),
        }.items():
            model.fit(train.images, train.labels)
            scores[name].append(model.score(test.images, test.labels))
        turned = [np.rot90(image) for image in test.images]
        scores["textons, turned"].append(model.score(turned, test.labels))
    return {name: float(np.mean(each)) for name, each in scores.items()}


@evaluate.conclusion(
    "A large vocabulary finds a particular object better than a small one, "
    "and re-ranking by geometry improves on the words.",
    holds=lambda scores: (
        scores["100 words"] + 0.1 < scores["10,000 words"] < scores["10,000 words, re-ranked"]
    ),
)
def retrieval() -> dict[str, float]:
    """COIL-100, 30 objects, enlarged to 256 pixels. Six views of each are stored, and the six
    between them, 30° away, are the queries. A score is how often the right object comes first,
    as a mean over ten trees. The best five are re-ranked.
    """
    coil = datasets.load("coil100")
    coil = coil.subset(np.isin(coil.labels, coil.classes[:30]))
    train, test = (coil.subset(coil.details["azimuth"] % 60 == turn) for turn in (10, 40))
    stored, queries = (
        [features.keypoint_sift(images.resize(image, (256, 256))) for image in part.images]
        for part in (train, test)
    )
    descriptors = np.concatenate([each.descriptors for each in stored])
    is_right = defaultdict(list)
    for seed in range(10):
        for depth in 2, 4:
            tree = features.VocabularyTree(10, depth, seed).fit(descriptors)
            index = models.InvertedFile().fit([tree.predict(each.descriptors) for each in stored])
            for query, label in zip(queries, test.labels):
                best = np.argsort(-index.scores(tree.predict(query.descriptors)))[:5]
                is_right[f"{tree.n_words_:,} words"].append(train.labels[best[0]] == label)
                if depth == 4:
                    checks = [models.verify(*models.match_points(stored[i], query)) for i in best]
                    winner = best[np.argmax([check.inliers.sum() for check in checks])]
                    is_right["10,000 words, re-ranked"].append(train.labels[winner] == label)
    return {name: float(np.mean(each)) for name, each in is_right.items()}
