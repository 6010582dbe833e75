"""Problems for pencil and paper for lesson 12, on Naive Bayes."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("Two clues")
def two_clues(random: Generator) -> Drawn | None:
    one_in = random.choice([5, 6, 11, 21, 51, 101])
    with_one, without = random.choice([40, 60, 80, 90], 2), random.choice([5, 10, 20, 30], 2)
    if np.any(with_one % without):
        return None
    first, second = with_one // without
    ratio = first * second / (one_in - 1)
    return Drawn(
        f"One picture in {one_in} shows an excavator. A track is seen in {with_one[0]}% of those, "
        f"and in {without[0]}% of the others. A bucket is seen in {with_one[1]}% of those, and in "
        f"{without[1]}% of the others. A picture shows both. With the naive assumption, find the "
        "posterior `ratio` for an excavator, and its `probability`.",
        given={"one_in": one_in, "with_one": with_one, "without": without},
        answer={"ratio": ratio, "probability": ratio / (1 + ratio)},
        steps=[
            Step(f"The prior ratio is one excavator to {one_in - 1} other pictures."),
            Step(
                f"The likelihood ratios are {with_one[0]}/{without[0]} = {first} and "
                f"{with_one[1]}/{without[1]} = {second}."
            ),
            Step(
                "The clues are independent given the class, so their ratios multiply: "
                rf"${first} \times {second} / {one_in - 1} = {tex(ratio)}$."
            ),
            Step(f"A ratio $r$ is the probability $r / (1 + r) = {tex(ratio / (1 + ratio))}$."),
        ],
        slips=[
            Slip("ratio", first * second, "multiply by the prior ratio too."),
            Slip("ratio", first * second / one_in, "the prior ratio is 1 to the *other* pictures."),
            Slip("ratio", (first + second) / (one_in - 1), "multiply the likelihood ratios."),
            Slip("probability", ratio, "that is the ratio r. The probability is r / (1 + r)."),
            Slip("probability", 1 / (1 + ratio), "that is the probability of no excavator."),
        ],
    )


@problem("A smoothed posterior")
def smoothed(random: Generator) -> Drawn | None:
    # Seven words in each class, so that every smoothed probability is a number of tenths.
    totals = random.multinomial(7, [1 / 3] * 3, 2)
    sizes = random.choice([1, 2, 3], 2, replace=False)
    document = random.permutation([2, 1, 0])
    if totals[0, document > 0].all() or not totals[1, document > 0].all():
        return None
    theta, priors = (totals + 1) / 10, sizes / sizes.sum()
    likelihoods = (theta**document).prod(axis=1)
    joint, once = priors * likelihoods, priors * theta[:, document > 0].prod(axis=1)
    return Drawn(
        f"The vocabulary has three words. Of {sizes.sum()} training pictures, class A has "
        f"{sizes[0]}, with the word totals ${tex(totals[0])}$. Class B has the rest, with "
        rf"${tex(totals[1])}$. With $\alpha = 1$, find A's row of `theta`, and the `probability` "
        f"of A for a picture with the counts ${tex(document)}$.",
        given={"totals": totals, "sizes": sizes, "document": document},
        answer={"theta": theta[0], "probability": joint[0] / joint.sum()},
        steps=[
            Step(
                f"Add 1 to each total, and divide by $7 + 3$. A has ${tex(theta[0])}$, and B has "
                f"${tex(theta[1])}$.",
                marks=2,
            ),
            Step(
                "Raise each probability to its word's count, and multiply. The likelihoods are "
                f"${tex(likelihoods[0])}$ and ${tex(likelihoods[1])}$."
            ),
            Step(
                f"The priors are as {sizes[0]} to {sizes[1]}, so the posteriors are as "
                f"${tex(sizes[0] * likelihoods[0])}$ to ${tex(sizes[1] * likelihoods[1])}$."
            ),
            Step(f"A's share of their sum is ${tex(joint[0] / joint.sum())}$."),
        ],
        slips=[
            Slip("theta", totals[0] / 7, "add 1 to every total first."),
            Slip("theta", (totals[0] + 1) / 7, "the denominator grows too, by 1 for each word."),
            Slip("theta", (totals[0] + 1) / 8, "the denominator grows by 1 for *each* word."),
            Slip("probability", likelihoods[0] / likelihoods.sum(), "you left out the priors."),
            Slip("probability", once[0] / once.sum(), "a word that occurs twice counts twice."),
            Slip("probability", joint[0], "divide by the sum over both classes."),
        ],
    )


@problem("Accuracy and mean rank")
def ranks(random: Generator) -> Drawn | None:
    scores = -np.array([random.choice(np.arange(10, 40), 3, replace=False) for _ in range(4)])
    labels = random.integers(3, size=4)
    true_scores = scores[np.arange(4), labels]
    places = 1 + (scores > true_scores[:, None]).sum(axis=1)
    if len(set(places)) < 2:
        return None
    accuracy, mean = np.mean(places == 1), places.mean()
    names = ", ".join("ABC"[label] for label in labels)
    lowest = "the best score is the highest, which is the one nearest to 0."
    return Drawn(
        f"The rows of ${tex(scores)}$ are four pictures' scores for the classes A, B and C. Their "
        f"true classes are {names}. Find the `accuracy`, from 0 to 1, and the `mean_rank`.",
        given={"scores": scores, "labels": labels},
        answer={"accuracy": accuracy, "mean_rank": mean},
        steps=[
            Step(f"The true classes score ${tex(true_scores)}$."),
            Step(f"A rank is 1, plus the number of higher scores in the row: ${tex(places)}$."),
            Step(
                f"The share of ranks that are 1 is the accuracy, ${tex(accuracy)}$. Their mean is "
                f"${tex(mean)}$."
            ),
        ],
        slips=[
            Slip("accuracy", np.mean(places == 3), lowest),
            Slip("mean_rank", 4 - mean, lowest),
            Slip("mean_rank", mean - 1, "the best class has rank 1, not 0."),
        ],
    )
