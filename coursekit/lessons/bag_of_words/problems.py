"""Problems for pencil and paper for lesson 11, on bags of visual words."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("Two rounds of k-means")
def two_rounds(random: Generator) -> Drawn | None:
    points = np.sort(random.choice(25, 6, replace=False))
    path, steps = [points[:2]], []
    for _ in range(2):
        border = path[-1].mean()
        low, high = points[points < border], points[points > border]
        path.append(np.array([low.mean(), high.mean()]))
        if border in points or np.any(path[-1] % 0.5):
            return None
        steps.append(
            Step(
                f"Half-way between the centres is {border:g}, so the clusters are ${tex(low)}$ and "
                f"${tex(high)}$. Their means are ${tex(path[-1])}$.",
                marks=2,
            )
        )
    start, first, second = path
    gaps = abs(points[:, None] - second).min(axis=1)
    error = np.sum(gaps**2)
    steps.append(
        Step(
            f"The distances to the nearest of those centres are ${tex(gaps)}$, and their squares "
            f"add up to ${tex(error)}$."
        )
    )
    return Drawn(
        f"Run k-means on the numbers ${tex(points)}$, starting with centres at {start[0]} and "
        f"{start[1]}. Give the two centres, the lower one first, after the `first` round and after "
        "the `second`. Then find the `error` $E$ of the last pair.",
        given={"points": points},
        answer={"first": first, "second": second, "error": error},
        steps=steps,
        slips=[
            Slip("second", first, "assign the points again, to the centres that have moved."),
            Slip("error", gaps.sum(), "square each distance before you add."),
            Slip("error", error / 6, "the error is the sum, not the mean."),
        ],
    )


@problem("From descriptors to a bag")
def small_bag(random: Generator) -> Drawn | None:
    words, descriptors = random.integers(0, 7, (3, 2)), random.integers(0, 7, (5, 2))
    squared = ((descriptors[:, None] - words) ** 2).sum(axis=2)
    nearest, second = np.sort(squared, axis=1).T[:2]
    if np.any(nearest == second):
        return None
    chosen = squared.argmin(axis=1)
    counts = np.bincount(chosen, minlength=3)
    return Drawn(
        f"Words 0, 1 and 2 are the rows of ${tex(words)}$, and an image's five descriptors are the "
        f"rows of ${tex(descriptors)}$. List the word `chosen` for each descriptor, and give the "
        "image's `histogram`, scaled to a sum of 1.",
        given={"words": words, "descriptors": descriptors},
        answer={"chosen": chosen, "histogram": counts / 5},
        steps=[
            Step(f"The squared distances, a row for each descriptor: ${tex(squared)}$.", marks=2),
            Step(f"The smallest entry of each row gives the words ${tex(chosen)}$."),
            Step(f"The counts are ${tex(counts)}$. Divide by 5, to get ${tex(counts / 5)}$."),
        ],
        slips=[
            Slip("chosen", chosen + 1, "the words are numbered from 0."),
            Slip("chosen", (descriptors @ words.T).argmax(axis=1), "use distances, not products."),
            Slip("histogram", counts, "divide the counts by their total."),
            Slip("histogram", counts / 3, "divide by the number of patches, not of words."),
        ],
    )


@problem("How many numbers?")
def sizes(random: Generator) -> Drawn | None:
    step, k = random.choice([4, 8]), 100 * random.integers(2, 11)
    across, down = random.integers(6, 21, 2)
    width, height = 16 + step * (across - 1), 16 + step * (down - 1)
    patches = across * down
    return Drawn(
        f"An image is {width} pixels wide and {height} high. Patches of 16 × 16 are taken every "
        f"{step} pixels, from the top left corner, and must lie wholly inside. None is blank. The "
        f"vocabulary has {k} SIFT words. How many `patches` are there, how many numbers are in the "
        "`vocabulary`, and how many in the `row` that reaches the classifier?",
        given={"width": width, "height": height, "step": step, "k": k},
        answer={"patches": patches, "vocabulary": 128 * k, "row": k},
        steps=[
            Step(
                f"Across, there are $({width} - 16)/{step} + 1 = {across}$ places, and downwards "
                f"$({height} - 16)/{step} + 1 = {down}$. That makes {patches} patches.",
                marks=2,
            ),
            Step(f"A word is a centre among descriptors: {k} × 128 = {128 * k} numbers."),
            Step(f"The row has one count for each word, so {k}, whatever the image's size."),
        ],
        slips=[
            Slip("patches", (across - 1) * (down - 1), "count the first place in each direction."),
            Slip("patches", width * height // step**2, "the last patch must still fit inside."),
            Slip("vocabulary", 256 * k, "a word is as long as a descriptor, not as a patch."),
            Slip("row", 128, "that is one descriptor. The row counts the words."),
            Slip("row", patches, "that is the total of the counts, not how many there are."),
        ],
    )
