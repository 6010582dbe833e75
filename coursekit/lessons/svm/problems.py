"""Problems for pencil and paper for lesson 7, on support vector machines."""

import numpy as np
from numpy.random import Generator

from coursekit.arrays import Array
from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("The SVM of two points")
def two_point_machine(random: Generator) -> Drawn | None:
    negative, gap = random.integers(0, 6, 2), random.integers(-4, 5, 2)
    squared = gap @ gap
    if squared not in (8, 10, 20, 25):
        return None
    positive, w = negative + gap, 2 * gap / squared
    b = 1 - w @ positive
    return Drawn(
        f"A hard-margin SVM is trained on just two points: ${tex(negative)}$ with label $-1$, and "
        f"${tex(positive)}$ with label $+1$. Find `w`, `b` and the `margin`.",
        given={"negative": negative, "positive": positive},
        answer={"w": w, "b": b, "margin": np.sqrt(squared)},
        steps=[
            Step(
                r"Both points are support vectors, and $\sum \alpha_i y_i = 0$ gives them the same "
                rf"$\alpha$. So $w = \alpha\,(x_+ - x_-) = \alpha\,{tex(gap)}$."
            ),
            Step(
                rf"They score $+1$ and $-1$, so $w \cdot (x_+ - x_-) = {squared} \alpha = 2$. "
                rf"That gives $\alpha = {tex(2 / squared)}$ and $w = {tex(w)}$.",
                marks=2,
            ),
            Step(rf"$w \cdot x_+ = {tex(w @ positive)}$ must score 1, so $b = {tex(b)}$."),
            Step(
                rf"The margin is $2 / \lVert w \rVert = \sqrt{{{squared}}} = "
                f"{tex(np.sqrt(squared))}$, which is the distance between the points."
            ),
        ],
        slips=[
            Slip("w", gap, "the direction is right. Scale it so that the points score ±1."),
            Slip("w", w / 2, "the two scores differ by 2, not by 1."),
            Slip("w", -w, "it should point towards the class +1."),
            Slip("b", b - 1, "that puts the +1 point on the boundary. It should score 1."),
            Slip("margin", np.sqrt(squared) / 2, "that is one half. The margin is 2/‖w‖."),
        ],
    )


def _three_points(random: Generator) -> tuple[Array, Array, Array, int]:
    """Return points, labels, w and b."""
    w = random.choice([-1, -0.5, 0.5, 1], 2)
    labels = random.permutation([1, -1, random.choice([-1, 1])])
    return random.integers(0, 5, (3, 2)), labels, w, int(random.integers(-3, 4))


def _describe(points: Array, labels: Array, w: Array, b: int, C: int) -> str:
    return (
        f"The points ${tex(points[0])}$, ${tex(points[1])}$ and ${tex(points[2])}$ have the labels "
        f"${tex(labels)}$. A soft-margin SVM has $w = {tex(w)}$, $b = {b}$ and $C = {C}$."
    )


@problem("Slack and cost")
def slack_and_cost(random: Generator) -> Drawn | None:
    points, labels, w, b = _three_points(random)
    C = int(random.choice([2, 4, 10]))
    scores = points @ w + b
    low, middle, high = np.sort(labels * scores)
    if not (low < 0 and 0 < middle < 1 and high > 1):
        return None
    slacks = np.maximum(0, 1 - labels * scores)
    cost = w @ w / 2 + C * slacks.sum()
    return Drawn(
        _describe(points, labels, w, b, C) + " Find the three `slacks`, and the `cost`.",
        given={"points": points, "labels": labels, "w": w, "b": b, "C": C},
        answer={"slacks": slacks, "cost": cost},
        steps=[
            Step(f"The scores are ${tex(scores)}$. Times the labels: ${tex(labels * scores)}$."),
            Step(f"Each slack is how far that falls short of 1, or else 0: ${tex(slacks)}$.", 2),
            Step(
                rf"$\tfrac12 \lVert w \rVert^2 = {tex(w @ w / 2)}$, so the cost is "
                rf"${tex(w @ w / 2)} + {C} \times {tex(slacks.sum())} = {tex(cost)}$."
            ),
        ],
        slips=[
            Slip("slacks", 1 - labels * scores, "no slack is below 0."),
            Slip("slacks", np.maximum(0, -labels * scores), "slack starts at 1, not at 0."),
            Slip("slacks", np.maximum(0, 1 - scores), "multiply each score by its label first."),
            Slip("cost", C * slacks.sum(), "add the first term, ½‖w‖²."),
            Slip("cost", cost + w @ w / 2, "the first term has a ½."),
            Slip("cost", w @ w / 2 + slacks.sum(), "multiply the total slack by C."),
        ],
    )


@problem("One step of gradient descent")
def one_step(random: Generator) -> Drawn | None:
    points, labels, w, b = _three_points(random)
    C, rate = int(random.choice([1, 2])), 0.1
    signed = labels * (points @ w + b)
    has_slack = signed < 1
    total, count = labels[has_slack] @ points[has_slack], labels[has_slack].sum()
    if has_slack.sum() != 2 or count == 0 or np.any(signed == 1):
        return None
    for_w, for_b = w - C * total, -C * count
    new_w, new_b = w - rate * for_w, b - rate * for_b
    uphill = "you added the gradient. Subtract it."
    return Drawn(
        _describe(points, labels, w, b, C)
        + f" Find `w` and `b` after one step of gradient descent, with the learning rate {rate}.",
        given={"points": points, "labels": labels, "w": w, "b": b, "C": C, "rate": rate},
        answer={"w": new_w, "b": new_b},
        steps=[
            Step(f"Label times score is ${tex(signed)}$. The two that are below 1 have slack."),
            Step(
                rf"Over those two, $\sum y x = {tex(total)}$ and $\sum y = {count}$. So the "
                rf"gradients are $w - C \sum y x = {tex(for_w)}$ and $-C \sum y = {for_b}$.",
                marks=2,
            ),
            Step(f"Subtract {rate} times each: $w = {tex(new_w)}$ and $b = {tex(new_b)}$."),
        ],
        slips=[
            Slip("w", w + rate * for_w, uphill),
            Slip("w", w + rate * C * total, "the gradient also has the term w, from ½‖w‖²."),
            Slip("w", w - rate * (w - C * labels @ points), "only the points with slack count."),
            Slip("b", b + rate * for_b, uphill),
        ],
    )
