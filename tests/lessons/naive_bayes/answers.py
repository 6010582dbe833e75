import numpy as np
from scipy.special import softmax
from scipy.stats import multinomial, rankdata
from sklearn.naive_bayes import MultinomialNB


def update_belief(prior, likelihood_ratio):
    return prior * likelihood_ratio / (prior * likelihood_ratio + 1 - prior)


def word_probabilities(counts, labels, alpha):
    return np.exp(MultinomialNB(alpha=alpha).fit(counts, labels).feature_log_prob_)


def posterior(counts, theta, priors):
    return softmax(
        [multinomial.logpmf(counts, counts.sum(), row) for row in theta] + np.log(priors)
    )


def mean_rank(scores, labels):
    return np.mean([rankdata(-row)[label] for row, label in zip(scores, labels)])
