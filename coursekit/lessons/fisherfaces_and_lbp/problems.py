"""Problems for pencil and paper for lesson 13, on Fisher's discriminant and binary patterns."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("Fisher's direction")
def best_direction(random: Generator) -> Drawn | None:
    # Work backwards, from a direction whose length is 5.
    (a, d), b = random.integers(1, 6, 2), random.choice([-2, -1, 1, 2])
    solved = random.permutation([3, 4]) * [1, random.choice([-1, 1])]
    determinant = a * d - b * b
    if determinant <= 0:
        return None
    scatter = np.array([[a, b], [b, d]])
    gap, second = scatter @ solved, random.integers(1, 10, 2)
    ratio = gap @ solved
    return Drawn(
        rf"Two classes have the means $\mu_1 = {tex(second + gap)}$ and $\mu_2 = {tex(second)}$, "
        f"and the within-class scatter $S_W = {tex(scatter)}$. Find Fisher's `direction`, with "
        "length 1, and his `ratio` $J$ along it.",
        given={"scatter": scatter, "first": second + gap, "second": second},
        answer={"direction": solved / 5, "ratio": ratio},
        either_sign=["direction"],
        steps=[
            Step(rf"The gap is $\mu_1 - \mu_2 = {tex(gap)}$."),
            Step(
                rf"$S_W^{{-1}} = \frac{{1}}{{{determinant}}} {tex(np.array([[d, -b], [-b, a]]))}$."
                rf" Multiplying the gap by it gives $v = {tex(solved)}$.",
                marks=2,
            ),
            Step(f"That has length 5, so the direction is ${tex(solved / 5)}$."),
            Step(
                rf"Any length will do for $J$. As $S_W v$ is the gap, $v^\top S_W v = v \cdot "
                rf"(\mu_1 - \mu_2) = {ratio}$. So $J = {ratio}^2 / {ratio} = {ratio}$."
            ),
        ],
        slips=[
            Slip("direction", solved, "scale it to length 1."),
            Slip("direction", gap / np.linalg.norm(gap), "that only joins the means. Use S_W too."),
            Slip("ratio", ratio**2 / 25, "that is the squared gap. Divide it by the scatter."),
        ],
    )


@problem("A local binary pattern")
def one_code(random: Generator) -> Drawn | None:
    patch = random.integers(0, 10, (3, 3))
    centre, ring = patch[1, 1], patch[[1, 0, 0, 0, 1, 2, 2, 2], [2, 2, 1, 0, 0, 0, 1, 2]]
    worth, bits = 2 ** np.arange(8), (ring >= centre).astype(int)
    code, negative = worth @ bits, worth @ (ring <= centre)
    changes = np.sum(bits != np.roll(bits, 1))
    return Drawn(
        f"Find the `code` of the centre of ${tex(patch)}$. How many `changes` between 0 and 1 are "
        "there on one trip round the ring? What is the code in the `negative`, where each value "
        "$p$ becomes $9 - p$?",
        given={"patch": patch},
        answer={"code": code, "changes": changes, "negative": negative},
        steps=[
            Step(
                f"Anticlockwise from the right, the neighbours are ${tex(ring)}$. Those of "
                f"{centre} or more give the bits ${tex(bits)}$, which are worth {code}.",
                marks=2,
            ),
            Step(
                f"Counting the step from the last bit to the first, there are {changes} changes. "
                "A uniform code has at most 2."
            ),
            Step(
                f"In the negative, the neighbours that were {centre} or less count, and are worth "
                f"{negative}. One that equals the centre counts both times."
            ),
        ],
        slips=[
            Slip("code", worth @ (ring > centre), "a neighbour that equals the centre counts."),
            Slip("code", worth[::-1] @ bits, "the first neighbour is worth 1, and the last 128."),
            Slip("changes", changes - 1, "the ring closes: compare the last bit with the first."),
            Slip("negative", 255 - code, "a neighbour that equals the centre still counts."),
        ],
    )
