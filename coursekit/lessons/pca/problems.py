"""Problems for pencil and paper for lesson 2, on principal component analysis."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("The spread of three points")
def spread(random: Generator) -> Drawn | None:
    points = random.integers(0, 9, (3, 2))
    direction = random.permutation([3, 4]) * [1, random.choice([-1, 1])]
    mean = points.mean(axis=0)
    centred = points - mean
    products = centred.T @ centred
    if np.any(mean % 1) or not products.all():
        return None
    covariance, unit = products / 2, direction / 5
    variance = unit @ covariance @ unit
    by_n = "you divided by n = 3. Divide by n − 1."
    return Drawn(
        f"Three points are ${tex(points[0])}$, ${tex(points[1])}$ and ${tex(points[2])}$. Find "
        "their `covariance` matrix, as a list of its two rows, and their `variance` along the "
        f"direction ${tex(direction)}$.",
        given={"points": points, "direction": direction},
        answer={"covariance": covariance, "variance": variance},
        steps=[
            Step(rf"The mean is ${tex(mean)}$. Subtracting it gives $\hat X = {tex(centred)}$."),
            Step(
                rf"The dot products of the columns are $\hat X^\top \hat X = {tex(products)}$. "
                f"Divide by $n - 1 = 2$, to get $C = {tex(covariance)}$.",
                marks=2,
            ),
            Step(f"The direction has length 5, so the unit vector is $v = {tex(unit)}$."),
            Step(
                rf"$Cv = {tex(covariance @ unit)}$, so the variance is "
                rf"$v^\top C v = {tex(variance)}$."
            ),
        ],
        slips=[
            Slip("covariance", products / 3, by_n),
            Slip("covariance", products, "these are the sums. Divide them by n − 1."),
            Slip("covariance", points.T @ points / 2, "centre the points first."),
            Slip("variance", variance * 2 / 3, by_n),
            Slip("variance", 25 * variance, "scale the direction to length 1 first."),
            Slip("variance", unit**2 @ covariance.diagonal(), "you left out the covariance."),
        ],
    )


@problem("Project and reconstruct")
def one_weight(random: Generator) -> Drawn | None:
    mean = random.integers(1, 8, 2)
    component = random.permutation([0.6, 0.8]) * [1, random.choice([-1, 1])]
    sample = random.integers(0, 13, 2)
    weight = round((sample - mean) @ component, 1)
    rebuilt = mean + weight * component
    error = np.sum((sample - rebuilt) ** 2)
    if weight % 1 or weight == 0:
        return None
    return Drawn(
        rf"A data set has the mean $\mu = {tex(mean)}$ and the first component "
        f"$v = {tex(component)}$. For the sample $x = {tex(sample)}$, find its `weight`, the point "
        "`rebuilt` from that weight alone, and the `error`: the squared distance between the two.",
        given={"mean": mean, "component": component, "sample": sample},
        answer={"weight": weight, "rebuilt": rebuilt, "error": error},
        steps=[
            Step(
                rf"$x - \mu = {tex(sample - mean)}$. Its dot product with $v$ is the weight, "
                f"$w = {tex(weight)}$."
            ),
            Step(rf"$\mu + w v = {tex(mean)} + {tex(weight * component)} = {tex(rebuilt)}$."),
            Step(
                f"That leaves ${tex(sample - rebuilt)}$, at right angles to $v$. Its squared "
                f"length is ${tex(error)}$."
            ),
        ],
        slips=[
            Slip("weight", sample @ component, "subtract the mean before the dot product."),
            Slip("rebuilt", weight * component, "add the mean back."),
            Slip("error", np.sqrt(error), "that is the distance. Square it."),
        ],
    )


@problem("PCA by the small matrix")
def small_matrix(random: Generator) -> Drawn | None:
    # Work backwards, from a component whose length is a whole number and a weaker one across it.
    strong = random.permutation(random.choice([[1, 2, 2, 0], [3, 4, 0, 0], [1, 2, 2, 4]]))
    strong, weak = strong * random.choice([-1, 1], 4), random.integers(-1, 2, 4)
    variance = strong @ strong
    if strong @ weak or not 0 < 3 * weak @ weak < variance:
        return None
    first, second = random.permutation([[1, 1], [0, -2], [-1, 1]]).T
    centred = np.outer(first, strong) + np.outer(second, weak)
    mean = random.integers(0, 3, 4) - centred.min(axis=0)
    s, component = 2 * variance, strong / np.sqrt(variance)
    candidates = random.permutation([first, second])
    too_long = "the direction is right, but a component has length 1."
    return Drawn(
        f"The rows of $X = {tex(mean + centred)}$ are three images of four pixels. The small "
        rf"matrix $\hat X \hat X^\top$ has eigenvectors along ${tex(candidates[0])}$ and "
        f"${tex(candidates[1])}$. Find the first principal `component`, and its `variance`.",
        given={"rows": mean + centred},
        answer={"component": component, "variance": variance},
        either_sign=["component"],
        steps=[
            Step(rf"The mean image is ${tex(mean)}$, so $\hat X = {tex(centred)}$."),
            Step(rf"The rows' dot products are $\hat X \hat X^\top = {tex(centred @ centred.T)}$."),
            Step(
                f"This stretches ${tex(first)}$ by {s}, and ${tex(second)}$ by {6 * weak @ weak}. "
                rf"We want the larger: $s = {s}$, with $u = {tex(first)} / \sqrt 2$."
            ),
            Step(
                rf"$v = \hat X^\top u / \sqrt s = {tex(2 * strong)} / \sqrt{{2 \times {s}}} "
                f"= {tex(component)}$. Its negative is as good.",
                marks=2,
            ),
            Step(f"The variance is $s / (n - 1) = {s} / 2 = {variance}$."),
        ],
        slips=[
            Slip("component", np.sqrt(2) * strong, f"{too_long} Divide by √s."),
            Slip("component", 2 * strong, f"{too_long} Divide yours by its length."),
            Slip("component", np.sqrt(2) * component, f"{too_long} Use a u of length 1, and √s."),
            Slip("variance", s, "that is the eigenvalue s. Divide it by n − 1."),
            Slip("variance", s / 3, "you divided by n = 3. Divide by n − 1."),
            Slip("variance", 3 * weak @ weak, "that belongs to the second component."),
        ],
    )
