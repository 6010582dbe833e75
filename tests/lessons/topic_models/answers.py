import numpy as np
from scipy.stats import gmean


def blend(mixture, topics):
    return np.average(topics, axis=0, weights=mixture)


def share_out(counts, mixture, topics):
    return [share * topic * counts / (mixture @ topics) for share, topic in zip(mixture, topics)]


def fold_in(counts, topics, rounds):
    mixture = np.ones(len(topics))
    for _ in range(rounds):
        mixture *= topics @ (counts / (mixture @ topics))
    return mixture / mixture.sum()


def perplexity(counts, probabilities):
    return 1 / gmean(probabilities.ravel().repeat(counts.ravel()))
