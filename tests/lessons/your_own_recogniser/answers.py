import numpy as np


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
