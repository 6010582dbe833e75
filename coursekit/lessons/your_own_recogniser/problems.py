"""Problems for pencil and paper for lesson 19, on judging a recogniser."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("Is the lead real?")
def lead(random: Generator) -> Drawn | None:
    root = int(random.integers(3, 8))
    b = int(random.integers(1, root**2 // 2))
    a, both = root**2 - b, int(random.integers(20, 45))
    if a - b == 2 * root:
        return None
    is_real = a - b > 2 * root
    return Drawn(
        f"On 100 photographs, one recogniser gets {both + a} right and another {both + b}. They "
        f"are both right on {both}. Find the first one's `lead`, the `bar` that McNemar's rough "
        'test sets for it, and the `verdict`: "real" or "unproven".',
        given={"first": both + a, "second": both + b, "both": both},
        answer={"lead": a - b, "bar": 2 * root, "verdict": "real" if is_real else "unproven"},
        steps=[
            Step(
                f"Only the first is right on $a = {both + a} - {both} = {a}$, and only the second "
                f"on $b = {b}$. The lead is ${a - b}$.",
                marks=2,
            ),
            Step(rf"The bar is $2\sqrt{{a + b}} = 2\sqrt{{{a + b}}} = {2 * root}$."),
            Step(f"The lead is {'above it: real' if is_real else 'below it: unproven'}."),
        ],
        slips=[
            Slip("lead", a, "take away the photographs that only the second got right."),
            Slip("bar", root, "that is one standard deviation. The bar is two."),
            Slip("bar", 2 * np.sqrt(a + b + 2 * both), "leave out those that both got right."),
        ],
    )


@problem("Two accuracies")
def accuracies(random: Generator) -> Drawn | None:
    sizes = random.permutation([5, 20, 25])
    right = random.integers(1, sizes)
    shares = right / sizes
    if round(100 * shares.sum()) % 3:
        return None
    plain, balanced = right.sum() / 50, shares.mean()
    return Drawn(
        f"A test set has {sizes[0]} mugs, {sizes[1]} keys and {sizes[2]} pens. A recogniser is "
        f"right on {right[0]}, {right[1]} and {right[2]} of them. Find its `accuracy` and its "
        "`balanced` accuracy, from 0 to 1.",
        given={"sizes": sizes, "right": right},
        answer={"accuracy": plain, "balanced": balanced},
        steps=[
            Step(f"It is right on {right.sum()} of 50, so its accuracy is ${tex(plain)}$."),
            Step(f"Class by class, its accuracies are ${tex(shares)}$."),
            Step(f"Their mean is the balanced accuracy, ${tex(balanced)}$."),
        ],
        slips=[
            Slip("accuracy", balanced, "count every photograph equally, whatever its class."),
            Slip("balanced", plain, "find each class's own accuracy, and then take their mean."),
            Slip("balanced", shares.sum(), "divide by the number of classes."),
        ],
    )
