"""Problems for pencil and paper for lesson 3, on eigenfaces."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("A face of four pixels")
def four_pixels(random: Generator) -> Drawn | None:
    components = random.permutation([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])[:2] / 2
    face, mean = random.integers(0, 10, 4), random.integers(3, 7, 4)
    stored = dict(zip(["Ann", "Bo", "Cy"], random.integers(-4, 5, (3, 2))))
    centred = face - mean
    weights = components @ centred
    squared = centred @ centred - weights @ weights
    gaps = np.array([np.sum((each - weights) ** 2) for each in stored.values()])
    if np.any(weights % 1) or np.sqrt(squared) % 1 or len(set(gaps)) < 3:
        return None
    name = list(stored)[gaps.argmin()]
    members = ", ".join(f"{member} ${tex(each)}$" for member, each in stored.items())
    return Drawn(
        rf"The mean face is $\mu = {tex(mean)}$, and the eigenfaces are "
        f"$v_1 = {tex(components[0])}$ and $v_2 = {tex(components[1])}$. The stored weights are: "
        f"{members}. For the visitor $x = {tex(face)}$, find the `weights`, the distance `epsilon` "
        "from face space, and the nearest member's `name`.",
        given={"face": face, "mean": mean, "components": components, "stored": stored},
        answer={"weights": weights, "epsilon": np.sqrt(squared), "name": name},
        steps=[
            Step(
                rf"$x - \mu = {tex(centred)}$. Its dot products with the eigenfaces are "
                f"$w = {tex(weights)}$."
            ),
            Step(
                r"By Pythagoras, $\varepsilon^2 = \lVert x - \mu \rVert^2 - \lVert w \rVert^2 = "
                rf"{centred @ centred} - {tex(weights @ weights)}$, so "
                rf"$\varepsilon = {tex(np.sqrt(squared))}$.",
                marks=2,
            ),
            Step(f"The squared distances to the members are ${tex(gaps)}$, so it is {name}."),
        ],
        slips=[
            Slip("weights", components @ face, "subtract the mean face first."),
            Slip("epsilon", squared, "that is ε². Take its root."),
            Slip("epsilon", np.linalg.norm(centred), "that is the distance to the mean face."),
        ],
    )


@problem("The two error rates")
def two_errors(random: Generator) -> Drawn | None:
    members, strangers = np.sort(random.integers(1, 10, 8)), np.sort(random.integers(4, 14, 5))
    threshold, visits = random.choice(members), 50 * random.integers(1, 9)
    shut_out, let_in = np.sum(members > threshold), np.sum(strangers <= threshold)
    return Drawn(
        f"Members' photographs are at the distances ${tex(members)}$ from the nearest stored "
        f"weights, and strangers' at ${tex(strangers)}$. The door opens up to and including "
        f"{threshold}. Find the false `rejection` rate and the false `acceptance` rate, from 0 "
        f"to 1. If {visits} strangers try the door, how many `intruders` do you expect inside?",
        given={
            "members": members,
            "strangers": strangers,
            "threshold": threshold,
            "visits": visits,
        },
        answer={
            "rejection": shut_out / 8,
            "acceptance": let_in / 5,
            "intruders": visits * let_in // 5,
        },
        steps=[
            Step(f"Members beyond {threshold}: {shut_out} of 8, or ${tex(shut_out / 8)}$."),
            Step(f"Strangers at {threshold} or nearer: {let_in} of 5, or ${tex(let_in / 5)}$."),
            Step(rf"${visits} \times {tex(let_in / 5)} = {visits * let_in // 5}$ get in."),
        ],
        slips=[
            Slip("rejection", shut_out / 13, "divide by the number of members alone."),
            Slip("rejection", np.mean(members >= threshold), "the threshold itself is let in."),
            Slip("acceptance", let_in / 13, "divide by the number of strangers alone."),
            Slip("acceptance", 1 - let_in / 5, "that is the share that is kept out."),
        ],
    )


@problem("What eigenfaces save")
def saving(random: Generator) -> Drawn:
    n, side, k = 100 * random.integers(2, 10), 10 * random.integers(2, 7), random.choice([10, 20])
    d = side**2
    return Drawn(
        f"A door knows {n} photographs of {side} × {side} pixels, and uses {k} eigenfaces. How "
        "many `numbers` must it store, once the photographs are deleted? How many "
        "`multiplications` does it need to find a visitor's squared distance to all of them?",
        given={"n": n, "d": d, "k": k},
        answer={"numbers": d + k * d + n * k, "multiplications": k * d + n * k},
        steps=[
            Step(
                f"It stores the mean face ({d} numbers), the eigenfaces ({k * d}) and the weights "
                f"({n * k}): {d + k * d + n * k} in all, where the photographs take {n * d}."
            ),
            Step(
                f"The visitor's weights take {k * d} multiplications, and squaring their "
                f"differences from the stored ones takes {n * k}: {k * d + n * k} in all."
            ),
        ],
        slips=[
            Slip("numbers", n * k, "it needs the eigenfaces and the mean face too."),
            Slip("numbers", k * d + n * k, "it needs the mean face too."),
            Slip("multiplications", n * k, "it must first find the visitor's weights."),
        ],
    )
