"""Exercises and quiz for lesson 12, on Naive Bayes."""

from collections.abc import Iterator

import numpy as np

from coursekit.arrays import Array
from coursekit.exercises.core import Case, Question, Quiz, exercise


def _belief_cases() -> Iterator[Case]:
    yield 0.2, 4.0
    yield 0.01, 20.0
    yield 0.9, 0.5
    yield 0.3, 1.0


@exercise(
    _belief_cases,
    hints=[
        "Go from the probability to a ratio, multiply, and come back to a probability.",
        "A probability p is the ratio p / (1 − p). A ratio r is the probability r / (1 + r).",
    ],
)
def update_belief(prior: float, likelihood_ratio: float) -> float:
    """Bayes' rule is a plain product only for ratios, so we convert to one and back again."""
    posterior_ratio = likelihood_ratio * prior / (1 - prior)
    return posterior_ratio / (1 + posterior_ratio)


@update_belief.mistake("That is the posterior ratio, r. The probability is r / (1 + r).")
def _(prior: float, likelihood_ratio: float) -> float:
    return likelihood_ratio * prior / (1 - prior)


@update_belief.mistake(
    "You multiplied the probability itself, which could take it above 1. Multiply the prior "
    "ratio, prior / (1 − prior), and then convert back."
)
def _(prior: float, likelihood_ratio: float) -> float:
    return likelihood_ratio * prior


@update_belief.mistake("`prior` is a probability. The prior ratio is prior / (1 − prior).")
def _(prior: float, likelihood_ratio: float) -> float:
    return likelihood_ratio * prior / (1 + likelihood_ratio * prior)


@update_belief.mistake("You left out the prior, as if both answers were equally likely at first.")
def _(prior: float, likelihood_ratio: float) -> float:
    return likelihood_ratio / (1 + likelihood_ratio)


def _count_cases() -> Iterator[Case]:
    yield np.array([[2, 0, 1], [0, 3, 1], [1, 0, 0]]), np.array([0, 1, 0]), 1.0
    yield np.array([[0, 5], [2, 2], [1, 0], [4, 0]]), np.array([2, 0, 1, 1]), 0.5
    yield np.random.default_rng(0).poisson(1, (20, 7)), np.arange(20) % 3, 2.0


@exercise(
    _count_cases,
    hints=[
        "`counts[labels == c].sum(axis=0)` is the row of totals for class c. There are "
        "`labels.max() + 1` classes.",
        "Add `alpha` to every total first. If you then divide each row by its own sum, the "
        "denominator takes care of itself.",
    ],
)
def word_probabilities(counts: Array, labels: Array, alpha: float) -> Array:
    """Pour each class's documents into one bag, add `alpha` of every word, and take shares. A
    row's sum has then grown by `alpha` times k, just as the formula's denominator says."""
    totals = np.array([counts[labels == c].sum(axis=0) for c in range(labels.max() + 1)]) + alpha
    return totals / totals.sum(axis=1, keepdims=True)


def _totals(counts: Array, labels: Array) -> Array:
    return np.eye(labels.max() + 1)[labels].T @ counts


def _shares(table: Array, axis: int = 1) -> Array:
    return table / table.sum(axis=axis, keepdims=True)


@word_probabilities.mistake(
    "Those are raw frequencies. A word that a class has never used gets 0, and would veto that "
    "class. Add `alpha` to every total."
)
def _(counts: Array, labels: Array, alpha: float) -> Array:
    return _shares(_totals(counts, labels))


@word_probabilities.mistake(
    "Your rows add up to more than 1. You added `alpha` to each of k words, so the denominator "
    "must grow by `alpha * k`.",
    looks_like=lambda got, expected: (
        np.allclose(_shares(got), expected) and (got.sum(axis=1) > 1).all()
    ),
)
def _(counts: Array, labels: Array, alpha: float) -> Array:
    totals = _totals(counts, labels)
    return (totals + alpha) / totals.sum(axis=1, keepdims=True)


@word_probabilities.mistake(
    "Your columns add up to 1. Each class is a distribution over the words, so the rows should."
)
def _(counts: Array, labels: Array, alpha: float) -> Array:
    return _shares(_totals(counts, labels) + alpha, axis=0)


@word_probabilities.mistake("You added `alpha` to every document. Add it once, to class totals.")
def _(counts: Array, labels: Array, alpha: float) -> Array:
    return _shares(_totals(counts + alpha, labels))


@word_probabilities.mistake("You always add 1. Add `alpha`, which may be another number.")
def _(counts: Array, labels: Array, alpha: float) -> Array:
    return _shares(_totals(counts, labels) + 1)


@word_probabilities.mistake(
    "In the denominator, k is the number of words in the vocabulary, not the number of documents."
)
def _(counts: Array, labels: Array, alpha: float) -> Array:
    totals = _totals(counts, labels)
    return (totals + alpha) / (totals.sum(axis=1, keepdims=True) + alpha * len(counts))


def _posterior_cases() -> Iterator[Case]:
    yield np.array([2, 1]), np.array([[0.5, 0.5], [0.25, 0.75]]), np.array([0.2, 0.8])
    random = np.random.default_rng(1)
    yield np.array([0, 3, 1, 0]), random.dirichlet(np.ones(4), 3), np.array([0.5, 0.3, 0.2])
    # Scores so far apart that only the largest is safe to subtract.
    yield np.array([900, 100]), np.array([[0.9, 0.1], [0.1, 0.9]]), np.array([0.5, 0.5])
    # A long document, and classes so alike that the answer is not just 0 and 1.
    yield random.poisson(20, 50), random.dirichlet(np.full(50, 2000), 3), np.array([0.1, 0.3, 0.6])


@exercise(
    _posterior_cases,
    hints=[
        "The scores are `np.log(priors) + np.log(theta) @ counts`, one for each class.",
        "`np.exp(-4000)` is 0. Subtract the largest score from all of them before you call "
        "`np.exp`, and then divide by the sum.",
    ],
)
def posterior(counts: Array, theta: Array, priors: Array) -> Array:
    """Subtracting one number from every score divides every product by one factor, which cancels
    in the last line. The best class then has exp(0) = 1, so the sum cannot be 0."""
    scores = np.log(priors) + np.log(theta) @ counts
    relative = np.exp(scores - scores.max())
    return relative / relative.sum()


@posterior.mistake(
    "Right for short documents, but for a long one every class underflows to 0, and 0/0 is NaN. "
    "Add logarithms, and subtract the largest score before you call `np.exp`."
)
def _(counts: Array, theta: Array, priors: Array) -> Array:
    with np.errstate(invalid="ignore"):
        return _shares(priors * (theta**counts).prod(axis=1), axis=0)


@posterior.mistake(
    "When the scores are far apart, yours overflow: `np.exp(800)` is infinite. Subtract the "
    "largest score, so that none is above 0."
)
def _(counts: Array, theta: Array, priors: Array) -> Array:
    scores = np.log(priors) + np.log(theta) @ counts
    with np.errstate(over="ignore", invalid="ignore"):
        return _shares(np.exp(scores - scores.min()), axis=0)


@posterior.mistake("You left out the priors. Add their logarithms to the scores.")
def _(counts: Array, theta: Array, priors: Array) -> Array:
    return posterior.answer(counts, theta, np.ones_like(priors))


@posterior.mistake("You added the priors themselves to a sum of logarithms. Add `np.log(priors)`.")
def _(counts: Array, theta: Array, priors: Array) -> Array:
    return posterior.answer(counts, theta, np.exp(priors))


@posterior.mistake("Those are the scores. Now turn them into probabilities that add up to 1.")
def _(counts: Array, theta: Array, priors: Array) -> Array:
    return np.log(priors) + np.log(theta) @ counts


@posterior.mistake("You divided the logarithms by their sum. Undo them with `np.exp` first.")
def _(counts: Array, theta: Array, priors: Array) -> Array:
    return _shares(np.log(priors) + np.log(theta) @ counts, axis=0)


def _rank_cases() -> Iterator[Case]:
    yield np.array([[-1.0, -5.0, -3.0], [-4.0, -9.0, -2.0]]), np.array([0, 0])
    random = np.random.default_rng(2)
    yield random.normal(size=(4, 4)).round(2), np.array([3, 0, 1, 1])
    yield random.normal(size=(30, 6)), random.integers(6, size=30)


@exercise(
    _rank_cases,
    hints=[
        "You need not sort. A class's rank is 1, plus the number of classes that score higher.",
        "`scores[np.arange(len(labels)), labels]` picks the true class's score from each row. "
        "Give it a second axis with `[:, None]` to compare it with the whole row.",
    ],
)
def mean_rank(scores: Array, labels: Array) -> float:
    """Count, in each row, the classes that beat the true one. If none does, its rank is 1."""
    true_scores = scores[np.arange(len(labels)), labels]
    return 1 + (scores > true_scores[:, None]).sum(axis=1).mean()


@mean_rank.mistake("Your ranks start at 0. The best class has rank 1.")
def _(scores: Array, labels: Array) -> float:
    return mean_rank.answer(scores, labels) - 1


@mean_rank.mistake("You ranked from the lowest score up. The highest score has rank 1.")
def _(scores: Array, labels: Array) -> float:
    return mean_rank.answer(-scores, labels)


@mean_rank.mistake(
    "`argsort` says which class is in each place, and you need the place of a given class. "
    "Count the classes that score higher, or apply `argsort` twice."
)
def _(scores: Array, labels: Array) -> float:
    return 1 + np.argsort(-scores)[np.arange(len(labels)), labels].mean()


quiz = Quiz(
    Question(
        "One picture in 1,000 shows an excavator. This one's words are 100 times as likely with "
        "an excavator as without. About how probable is it that there is one?",
        right=("9%", "The posterior ratio is 100 × 1/999, about 1 to 10, which is 1 in 11."),
        wrong={
            "99%": "That leaves out the prior. It would hold if half of all pictures had one.",
            "0.1%": "That is the prior alone. The words multiply its ratio by 100.",
        },
    ),
    Question(
        "Wheels and windows tend to turn up in the same pictures. Does that alone contradict the "
        "assumption of Naive Bayes?",
        right=(
            "No: the class could explain it.",
            "Vehicles have both and fruit has neither. The assumption is only about one class.",
        ),
        wrong={
            "Yes: it assumes that no word says anything about another.": (
                "It assumes that only once the class is known. Before that, one word hints at "
                "the class, and so at the other words."
            ),
            "No: smoothing takes out any dependence between words.": (
                "Smoothing only keeps probabilities above zero. It treats each word separately."
            ),
        },
    ),
    Question(
        "By mistake, every word of a test picture is counted twice. With equal priors, what "
        "changes?",
        right=(
            "The same class wins, more confidently.",
            "Every gap between scores doubles, with nothing new seen. Overlapping patches do "
            "much the same.",
        ),
        wrong={
            "Nothing, as the shares of the words are the same.": (
                "Naive Bayes uses counts, not shares. Each likelihood ratio is squared."
            ),
            "The class that uses the commonest words now wins.": (
                "Doubling every log likelihood leaves their order just as it was."
            ),
        },
    ),
    Question(
        "A trained Naive Bayes must now learn a seventh class, with the same vocabulary. What "
        "does it need?",
        right=(
            "The new class's word counts, and new priors.",
            "Each class's word probabilities come from its own pictures, so six rows stand.",
        ),
        wrong={
            "All the old pictures again, to find the new boundaries.": (
                "An SVM would. A generative model describes each class without the others."
            ),
            "Exactly as many new pictures as each old class had.": (
                "Each row is divided by its own total, so the classes may differ in size."
            ),
        },
    ),
)
