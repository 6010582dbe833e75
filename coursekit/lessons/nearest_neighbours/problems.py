"""Problems for pencil and paper for lesson 6, on nearest neighbours."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("A vote among five points")
def three_voters(random: Generator) -> Drawn | None:
    points, query = random.integers(0, 8, (5, 2)), random.integers(2, 6, 2)
    labels = random.permutation([0, 0, 1, 1, int(random.integers(2))])
    squares = np.sum((points - query) ** 2, axis=1)
    if len(set(squares)) < 5 or not squares.all():
        return None
    voters = np.argsort(squares)[:3]
    nearest, winner = int(labels[voters[0]]), int(labels[voters].sum() >= 2)
    return Drawn(
        f"The rows of ${tex(points)}$ are five examples, with the labels ${tex(labels)}$. For the "
        f"query ${tex(query)}$, find the Euclidean `distance` to its nearest neighbour, and the "
        "`label` that a plain vote with $k = 3$ gives it.",
        given={"points": points, "labels": labels, "query": query},
        answer={"distance": np.sqrt(squares.min()), "label": winner},
        steps=[
            Step(f"The squared distances are ${tex(squares)}$.", marks=2),
            Step(
                rf"The nearest has the label {nearest}, and is at $\sqrt{{{squares.min()}}} = "
                f"{tex(np.sqrt(squares.min()))}$."
            ),
            Step(f"The three nearest have the labels ${tex(labels[voters])}$, so {winner} wins."),
        ],
        slips=[
            Slip("distance", squares.min(), "that is the squared distance. Take its root."),
            Slip("label", 1 - winner, "the three nearest vote, and no others, with one vote each."),
        ],
    )


@problem("The wall between two cells")
def wall(random: Generator) -> Drawn | None:
    a, b = random.integers(0, 7, (2, 2))
    normal, level = 2 * (b - a), b @ b - a @ a
    if not normal.all() or level % normal[0] or 2 * level % normal[1]:
        return None
    across, up = level / normal
    return Drawn(
        f"The only two examples are $a = {tex(a)}$ and $b = {tex(b)}$. The wall between their "
        "Voronoi cells passes through $(s,\\ 0)$ and $(0,\\ t)$. Find `s` and `t`.",
        given={"a": a, "b": b},
        answer={"s": across, "t": up},
        steps=[
            Step(
                rf"On the wall, $2(b - a) \cdot x = \lVert b \rVert^2 - \lVert a \rVert^2$, which "
                rf"is ${tex(normal)} \cdot x = {b @ b} - {a @ a} = {level}$.",
                marks=2,
            ),
            Step(f"Putting $x = (s, 0)$ gives $s = {tex(across)}$."),
            Step(f"Putting $x = (0, t)$ gives $t = {tex(up)}$."),
        ],
        slips=[
            Slip("s", 2 * across, "you lost the 2 in 2(b − a)."),
            Slip("t", 2 * up, "you lost the 2 in 2(b − a)."),
            Slip("s", -across, "subtract in the same order on both sides."),
            Slip("t", -up, "subtract in the same order on both sides."),
        ],
    )


@problem("Reading a confusion matrix")
def confusions(random: Generator) -> Drawn | None:
    sizes = random.permutation([10, 20, 20])
    counts = np.array([random.multinomial(n, p) for n, p in zip(sizes, 0.15 + 0.55 * np.eye(3))])
    right, called = counts[0, 0], counts[:, 0].sum()
    error = 1 - np.trace(counts) / 50
    if not right:
        return None
    return Drawn(
        f"A test on classes A, B and C gives the confusion matrix ${tex(counts)}$, with the true "
        "classes in rows. Find the `error` rate, the share of the true A's that are `found`, and "
        "the share of the answers 'A' that are `correct`. Give each as a number from 0 to 1.",
        given={"counts": counts},
        answer={"error": error, "found": right / sizes[0], "correct": right / called},
        steps=[
            Step(f"The diagonal holds {np.trace(counts)} of 50, so the error is ${tex(error)}$."),
            Step(f"Row A adds up to {sizes[0]}, so the share found is ${right}/{sizes[0]}$."),
            Step(f"Column A adds up to {called}, so the share correct is ${right}/{called}$."),
        ],
        slips=[
            Slip("error", 1 - error, "that is the accuracy."),
            Slip("found", right / called, "the true A's are in the first row, not the column."),
            Slip("correct", right / sizes[0], "the answers 'A' are in the first column."),
        ],
    )
