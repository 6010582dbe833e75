from collections import Counter

import numpy as np
from sklearn.metrics import accuracy_score, balanced_accuracy_score


def leaked_share(train_groups, test_groups):
    seen = set(train_groups)
    return sum(group in seen for group in test_groups) / len(test_groups)


def duel(true, first, second):
    leads = [int(a == label) - int(b == label) for label, a, b in zip(true, first, second)]
    return leads.count(1), leads.count(-1)


def impurity_after(values, labels, threshold):
    # The chance that a sample's label differs from one drawn at random from its own side.
    is_low = values <= threshold
    return np.mean([np.mean(labels[is_low == low] != label) for low, label in zip(is_low, labels)])


def network_scores(rows, weights, biases):
    scores = np.einsum("nd,dk->nk", rows, weights[0]) + biases[0]
    if len(weights) == 1:
        return scores
    return network_scores(scores * (scores > 0), weights[1:], biases[1:])


def deal_folds(labels, groups, n_folds):
    counts, place = Counter(), {}
    sizes = Counter(zip(labels, groups))
    for label, group in sorted(sizes, key=lambda key: (-sizes[key], key[1])):
        place[group] = min(range(n_folds), key=lambda fold: counts[label, fold])
        counts[label, place[group]] += sizes[label, group]
    return [place[group] for group in groups]


def lead(first, second, both):
    one = np.arange(100) < first
    other = np.roll(np.arange(100) < second, first - both)
    disputed = np.sum(one != other)
    verdict = "real" if (first - second) ** 2 / disputed > 4 else "unproven"
    return {"lead": first - second, "bar": (4 * disputed) ** 0.5, "verdict": verdict}


def accuracies(sizes, right):
    true = np.repeat([0, 1, 2], sizes)
    wrong = np.concatenate([np.arange(size) >= count for size, count in zip(sizes, right)])
    said = (true + wrong) % 3
    return {"accuracy": accuracy_score(true, said), "balanced": balanced_accuracy_score(true, said)}
