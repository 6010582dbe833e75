"""Problems for pencil and paper for lesson 8, on kernels."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("A score with the quadratic kernel")
def quadratic_score(random: Generator) -> Drawn | None:
    support, new = random.integers(-2, 3, (3, 2)), random.integers(-2, 3, 2)
    first, second = random.choice([0.25, 0.5, 1], 2)
    alphas, labels = np.array([first, second, first + second]), np.array([1, 1, -1])
    b = int(random.choice([-2, -1, 1, 2]))
    dots = support @ new
    if len(np.unique(support, axis=0)) < 3 or np.abs(dots).max() > 4:
        return None
    similarities = (1 + dots) ** 2
    terms = alphas * labels * similarities
    return Drawn(
        rf"An SVM has the kernel $(1 + x \cdot z)^2$ and $b = {b}$. Its support vectors are "
        f"${tex(support[0])}$, ${tex(support[1])}$ and ${tex(support[2])}$, with the labels "
        f"${tex(labels)}$ and the multipliers ${tex(alphas)}$. For the new point ${tex(new)}$, "
        "find the three `similarities`, which are its kernel values, and its `score`.",
        given={"support": support, "labels": labels, "alphas": alphas, "b": b, "new": new},
        answer={"similarities": similarities, "score": terms.sum() + b},
        steps=[
            Step(f"The dot products with the new point are ${tex(dots)}$."),
            Step(f"Add 1 to each and square it: ${tex(similarities)}$."),
            Step(rf"Multiply each by its $\alpha y$: ${tex(terms)}$."),
            Step(f"Add those up, and add $b$ once. The score is ${tex(terms.sum() + b)}$."),
        ],
        slips=[
            Slip("similarities", dots**2, "add 1 before you square."),
            Slip("similarities", 1 + dots**2, "the 1 goes inside the square."),
            Slip("score", terms.sum(), "add b."),
            Slip("score", alphas @ similarities + b, "multiply each α by its label."),
        ],
    )


@problem("Two kernels for histograms")
def histogram_kernels(random: Generator) -> Drawn | None:
    q, v = random.multinomial(8, [0.4, 0.3, 0.2, 0.1], 2)
    width = int(random.choice([2, 4, 5]))
    terms = (q - v) ** 2 / np.maximum(q + v, 1)
    chi_square = terms.sum()
    if np.any(4 * terms % 1) or not 1 < chi_square < 2 * width:
        return None
    smaller, kernel = np.minimum(q, v), np.exp(-chi_square / width)
    return Drawn(
        f"Two histograms are $q = {tex(q)}$ and $v = {tex(v)}$. Find their `intersection`, their "
        f"`chi_square` distance, and the chi-square `kernel` with the width $A = {width}$. Use a "
        "calculator for the last step.",
        given={"q": q, "v": v, "width": width},
        answer={"intersection": smaller.sum(), "chi_square": chi_square, "kernel": kernel},
        steps=[
            Step(f"The smaller counts are ${tex(smaller)}$, which add up to {smaller.sum()}."),
            Step(
                f"Bin by bin, $(q - v)^2 / (q + v)$ is ${tex(terms)}$, with 0/0 as 0. So "
                rf"$\chi^2 = {tex(chi_square)}$.",
                marks=2,
            ),
            Step(rf"$K = \exp(-{tex(chi_square)} / {width}) = {tex(kernel)}$."),
        ],
        slips=[
            Slip("intersection", smaller.sum() / 8, "the kernel is the sum. Do not divide it."),
            Slip("chi_square", chi_square / 2, "our χ² has no ½."),
            Slip("chi_square", np.sum((q - v) ** 2), "divide each square by q + v."),
            Slip("kernel", np.exp(-(chi_square**2) / width), "do not square χ²."),
            Slip("kernel", np.exp(-chi_square), "divide χ² by the width."),
        ],
    )


@problem("How many machines?")
def many_machines(random: Generator) -> Drawn | None:
    n_classes, per_class = int(random.integers(4, 13)), 10 * int(random.integers(2, 9))
    n_new, n = 25 * int(random.integers(1, 7)), n_classes * per_class
    machines = n_classes * (n_classes - 1) // 2
    return Drawn(
        f"You have {per_class} training images of each of {n_classes} classes, and {n_new} new "
        "images. How many `machines` does one-against-one train, and on how many `images_each`? "
        "What is the `shape` of the precomputed kernel matrix for predicting, as [rows, columns]?",
        given={"n_classes": n_classes, "per_class": per_class, "n_new": n_new},
        answer={"machines": machines, "images_each": 2 * per_class, "shape": np.array([n_new, n])},
        steps=[
            Step(rf"There are ${n_classes} \times {n_classes - 1} / 2 = {machines}$ pairs."),
            Step(f"Each machine sees only its two classes, which have {2 * per_class} images."),
            Step(
                f"Each new image is a row, and is compared with all {n} training images, so the "
                rf"matrix is ${n_new} \times {n}$."
            ),
        ],
        slips=[
            Slip("machines", n_classes, "that is one-against-rest."),
            Slip("machines", 2 * machines, "a against b is the same machine as b against a."),
            Slip("images_each", n, "a machine sees only the images of its own two classes."),
            Slip("shape", [n_new, n_new], "compare the new images with the training images."),
            Slip("shape", [n, n_new], "the new images are the rows."),
        ],
    )
