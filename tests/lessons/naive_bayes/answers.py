from fractions import Fraction
from math import prod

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


def classify(known, labels, unseen, alpha):
    model = MultinomialNB(alpha=alpha).fit(known, labels)
    return model.predict(unseen), model.predict_proba(unseen).max(axis=1)


def left_out_scores(counts, labels, alpha):
    scores = []
    for i in range(len(counts)):
        model = MultinomialNB(alpha=alpha).fit(np.delete(counts, i, 0), np.delete(labels, i))
        scores.append(model.predict_joint_log_proba(counts[[i]])[0])
    return scores


def two_clues(one_in, with_one, without):
    rates = [[Fraction(int(each), 100) for each in row] for row in (with_one, without)]
    yes, no = prod(rates[0]), prod(rates[1]) * (int(one_in) - 1)
    return {"ratio": float(yes / no), "probability": float(yes / (yes + no))}


def smoothed(totals, sizes, document):
    model = MultinomialNB(class_prior=sizes / sizes.sum()).fit(totals, [0, 1])
    theta = np.exp(model.feature_log_prob_[0])
    return {"theta": theta, "probability": model.predict_proba([document])[0, 0]}


def ranks(scores, labels):
    places = [rankdata(-row)[label] for row, label in zip(scores, labels)]
    return {"accuracy": places.count(1) / len(places), "mean_rank": np.mean(places)}
