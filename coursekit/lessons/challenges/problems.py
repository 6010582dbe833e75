"""Problems for pencil and paper for lesson 1, on what makes recognition hard."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("Two kinds of accuracy")
def two_accuracies(random: Generator) -> Drawn | None:
    sizes = random.permutation([5, 10, 25])
    chances = 0.15 + 0.55 * np.eye(3)
    table = np.array([random.multinomial(size, row) for size, row in zip(sizes, chances)])
    right = table.diagonal()
    if not right.all():
        return None
    shares = right / sizes
    accuracy, balanced = right.sum() / 40, shares.mean()
    return Drawn(
        "A recogniser sorts 40 pictures into three classes. In the table "
        f"${tex(table)}$, row $i$ and column $j$ count the pictures of class $i$ that it called "
        "class $j$. Find its `accuracy` and its `balanced` accuracy, as numbers from 0 to 1.",
        given={"table": table},
        answer={"accuracy": accuracy, "balanced": balanced},
        steps=[
            Step(f"The right answers are on the diagonal: ${right.sum()} / 40 = {tex(accuracy)}$."),
            Step(
                f"The rows add up to ${tex(sizes)}$. Dividing the diagonal by those gives each "
                f"class's own accuracy: ${tex(shares)}$."
            ),
            Step(f"Their mean is ${tex(balanced)}$."),
        ],
        slips=[
            Slip("accuracy", 1 - accuracy, "that is the share that it got wrong."),
            Slip("balanced", accuracy, "that is the plain accuracy. Score each class apart."),
            Slip("balanced", np.mean(right / table.sum(axis=0)), "a true class is a row."),
        ],
    )


@problem("Distance and correlation")
def dim_window(random: Generator) -> Drawn | None:
    window, template = random.integers(0, 7, 4), random.integers(3, 13, 4)
    x, t = window - window.mean(), template - template.mean()
    lengths = np.sqrt((x @ x) * (t @ t))
    if window.mean() % 1 or template.mean() % 1 or lengths % 1 or not x @ t:
        return None
    squared = np.sum((window - template) ** 2)
    uncentred = window @ template / np.sqrt((window @ window) * (template @ template))
    return Drawn(
        f"A window has the four pixels ${tex(window)}$, and a template has ${tex(template)}$. "
        "Find the Euclidean `distance` between them, and their normalised `correlation`.",
        given={"window": window, "template": template},
        answer={"distance": np.sqrt(squared), "correlation": x @ t / lengths},
        steps=[
            Step(
                f"The differences are ${tex(window - template)}$. Their squares add up to "
                f"{squared}, whose root is ${tex(np.sqrt(squared))}$."
            ),
            Step(f"Subtracting each one's own mean leaves ${tex(x)}$ and ${tex(t)}$."),
            Step(
                "Divide their dot product by their lengths: "
                rf"${tex(x @ t)} / \sqrt{{{tex(x @ x)} \times {tex(t @ t)}}} "
                f"= {tex(x @ t / lengths)}$.",
                marks=2,
            ),
        ],
        slips=[
            Slip("distance", squared, "take the square root."),
            Slip("distance", np.abs(window - template).sum(), "square the differences first."),
            Slip("correlation", uncentred, "subtract each one's mean first."),
            Slip("correlation", x @ t, "divide by both lengths."),
        ],
    )


@problem("The work of a search")
def count_windows(random: Generator) -> Drawn | None:
    scene, template = 20 * random.integers(3, 7, 2), random.choice([11, 21], 2)
    corner = random.integers(1, 9, 2)
    full, half = scene - template + 1, scene // 2 - template + 1
    windows, small_box = full.prod() + half.prod(), np.array([*corner, *template])
    return Drawn(
        f"A scene is {scene[0]} pixels high and {scene[1]} wide, and a template {template[0]} high "
        f"and {template[1]} wide. You search the scene, and a copy at half size. How many "
        f"`windows` is that in all? The best is in the copy, with its top at row {corner[0]} and "
        f"its left at column {corner[1]}. Give its `box` in the scene: (top, left, height, width).",
        given={"scene": scene, "template": template, "corner": corner},
        answer={"windows": windows, "box": 2 * small_box},
        steps=[
            Step(rf"The scene has $(H - h + 1)(W - w + 1) = {full[0]} \times {full[1]}$ windows."),
            Step(
                rf"The template keeps its size, so the copy has ${half[0]} \times {half[1]}$. "
                f"That makes {windows} in all."
            ),
            Step(f"Divide ${tex(small_box)}$ by the scale, 0.5, to get ${tex(2 * small_box)}$."),
        ],
        slips=[
            Slip("windows", (full - 1).prod() + (half - 1).prod(), "there are H − h + 1 rows."),
            Slip("windows", full.prod(), "add the windows of the copy."),
            Slip("box", small_box, "that is in the copy. Divide by the scale."),
            Slip("box", [*2 * corner, *template], "the height and the width double too."),
        ],
    )
