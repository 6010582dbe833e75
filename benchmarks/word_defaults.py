"""Compare settings for `pipelines.bag_of_words` and `naive_bayes` on four sets of photographs.

Each set is halved, and the words are always learnt from the first half.

    python -m benchmarks.word_defaults choose    # every setting, on the first half
    python -m benchmarks.word_defaults report    # the defaults and their rivals, on the second
"""

import sys
from collections import defaultdict
from functools import partial

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from coursekit import datasets, evaluate, features, pipelines
from coursekit.arrays import Array

# The images of each class, and their longest side.
SETS = {"kth_tips": (27, 200), "scenes15": (24, 200), "caltech101": (20, 160), "eth80": (50, 128)}
PATCHES = [(12,), (16,), (8, 16), (8, 12, 16), (12, 16, 24), (8, 16, 32)]
# The sizes of patch, and the number of words.
SETTINGS = {
    "choose": [(patch, n_words) for patch in PATCHES for n_words in (256, 600, 1000)],
    "report": [((16,), 256), ((16,), 1000), ((8, 12, 16), 600), ((8, 16, 32), 600)],
}


def accuracies(counts: Array, data: datasets.Dataset) -> dict[str, float]:
    """Return each classifier's mean accuracy, in per cent, over ten splits into halves."""
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    trials = {f"C={C}": (pipelines.bag_of_words(C=C)[-1], shares) for C in (3, 10)}
    trials |= {f"alpha={alpha}": (MultinomialNB(alpha=alpha), counts) for alpha in (0.1, 1, 10)}
    numbered = datasets.Dataset(data.title, np.arange(len(data)), data.labels, data.groups)
    scores = defaultdict(list)
    for seed in range(10):
        train, test = evaluate.split(numbered, train_share=0.5, random_state=seed)
        for name, (model, rows) in trials.items():
            model.fit(rows[train.images], train.labels)
            scores[name].append(100 * model.score(rows[test.images], test.labels))
    return {name: round(float(np.mean(values)), 1) for name, values in scores.items()}


def main(stage: str) -> None:
    """Print a line for each set and setting."""
    for name, (per_class, side) in SETS.items():
        data = datasets.load(name, per_class=per_class, longest_side=side)  # type: ignore[call-overload]
        first, second = evaluate.split(data, train_share=0.5)
        half = first if stage == "choose" else second
        for patch, n_words in SETTINGS[stage]:
            describe = partial(features.root_sift, patch=patch)
            bag = features.BagOfWords(n_words, describe, normalise=False).fit(first.images)
            print(name, patch, n_words, accuracies(bag.transform(half.images), half), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
