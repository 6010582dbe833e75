"""Problems for pencil and paper for lesson 17, on pyramids."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("A pyramid match")
def match_by_hand(random: Generator) -> Drawn | None:
    first, second = (np.sort(random.choice(8, size, replace=False)) for size in (3, 4))
    sides = 2 ** np.arange(4)
    histograms = [
        [np.bincount(each // side, minlength=8 // side) for each in (first, second)]
        for side in sides
    ]
    intersections = np.array([np.minimum(q, v).sum() for q, v in histograms])
    new = np.diff(intersections, prepend=0)
    if np.count_nonzero(new) < 2:
        return None
    score = np.sum(new / sides)
    return Drawn(
        f"Set A has the features ${tex(first)}$, and set B has ${tex(second)}$. Each feature is "
        "one number. The grids start at 0, and their cells have sides of 1, 2, 4 and 8. Find the "
        "four `intersections`, and the pyramid match's `score`, not divided by the sets' sizes.",
        given={"first": first, "second": second},
        answer={"intersections": intersections, "score": score},
        steps=[
            *(
                Step(
                    f"With a side of {side}, the histograms are ${tex(q)}$ and ${tex(v)}$. Their "
                    f"minima add up to {pairs}."
                )
                for side, (q, v), pairs in zip(sides, histograms, intersections)
            ),
            Step(
                f"The new pairs are ${tex(new)}$. Divide each by its side, and add: {score:g}.",
                marks=2,
            ),
        ],
        slips=[
            Slip(
                "intersections", new, "those are the new pairs. Give all the pairs at each level."
            ),
            Slip("score", np.sum(intersections / sides), "pay only for each level's new pairs."),
            Slip("score", new @ sides, "divide by the side, as a pair in a large cell is worse."),
        ],
    )


@problem("Two layouts")
def two_layouts(random: Generator) -> Drawn | None:
    first, second = random.multinomial(10, np.full(8, 1 / 8), 2).reshape(2, 4, 2)
    totals = first.sum(axis=0), second.sum(axis=0)
    whole, quarters = np.minimum(*totals).sum(), np.minimum(first, second).sum()
    if whole == 10:
        return None
    return Drawn(
        "Two images have ten patches each, and there are two words. These tables count them, "
        f"with a row for each quarter of the image and a column for each word: ${tex(first)}$ and "
        f"${tex(second)}$. Divide the counts by ten. Find the intersection kernel for a plain "
        "`bag` of words, and for a spatial `pyramid` with levels 0 and 1.",
        given={"first": first, "second": second},
        answer={"bag": whole / 10, "pyramid": (whole + quarters) / 20},
        steps=[
            Step(
                f"The columns add up to ${tex(totals[0])}$ and ${tex(totals[1])}$. Their minima "
                f"add up to {whole}, so the bags score {whole / 10:g}."
            ),
            Step(
                f"Quarter by quarter, the minima are ${tex(np.minimum(first, second))}$. They add "
                f"up to {quarters}, so level 1 scores {quarters / 10:g}."
            ),
            Step(
                "The finest level has the weight ½, and level 0 has the same as level 1. So the "
                f"pyramid scores {(whole + quarters) / 20:g}.",
                marks=2,
            ),
        ],
        slips=[
            Slip("bag", quarters / 10, "add up the quarters before you take the minima."),
            Slip("bag", whole, "divide by the ten patches."),
            Slip("pyramid", (whole + quarters) / 10, "give each level its weight of ½."),
            Slip("pyramid", (whole / 4 + quarters / 2) / 10, "level 0 weighs as much as level 1."),
        ],
    )
