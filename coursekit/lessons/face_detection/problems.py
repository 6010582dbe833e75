"""Problems for pencil and paper for lesson 14, on face detection."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("A round of AdaBoost")
def one_round(random: Generator) -> Drawn | None:
    tenths = 1 + random.multinomial(5, [0.2] * 5)
    labels, votes = random.choice([-1, 1], 5), random.choice([-1, 1], (2, 5))
    errors = (votes != labels) @ tenths / 10
    if errors[0] == errors[1] or errors.min() == 0 or errors.max() > 0.5:
        return None
    best, error, weights = errors.argmin(), errors.min(), tenths / 10
    is_wrong = votes[best] != labels
    alpha = np.log((1 - error) / error) / 2
    changed = weights / np.where(is_wrong, 2 * error, 2 * (1 - error))
    unscaled = weights * np.exp(-alpha * labels * votes[best])
    backwards = weights**2 / unscaled
    return Drawn(
        f"Five examples have the labels ${tex(labels)}$ and the weights ${tex(weights)}$. Stump A "
        f"votes ${tex(votes[0])}$, and stump B votes ${tex(votes[1])}$. Find the `alpha` of the "
        "stump that AdaBoost chooses, and the `weights` for the next round.",
        given={"weights": weights, "labels": labels, "votes": votes},
        answer={"alpha": alpha, "weights": changed},
        steps=[
            Step(
                f"The weights of A's mistakes add up to ${tex(errors[0])}$, and B's to "
                f"${tex(errors[1])}$. So we take {'AB'[best]}."
            ),
            Step(
                rf"$\alpha = \frac12 \log({tex(1 - error)} / {tex(error)}) = {tex(alpha)}$, with "
                "the natural logarithm."
            ),
            Step(
                "Its mistakes must come to hold half of the weight, so divide each by "
                f"${tex(2 * error)}$, and the others by ${tex(2 - 2 * error)}$: ${tex(changed)}$.",
                marks=2,
            ),
        ],
        slips=[
            Slip("alpha", 2 * alpha, "you left out the ½."),
            Slip("alpha", alpha / np.log(10), "use the natural logarithm."),
            Slip("weights", unscaled, "rescale them to add up to 1."),
            Slip("weights", backwards / backwards.sum(), "the mistakes must get heavier."),
        ],
    )


@problem("What gets through a cascade")
def cascade_counts(random: Generator) -> Drawn | None:
    n_faces, n_others = random.choice([10, 20, 50]), random.choice([10_000, 20_000, 50_000])
    stages = random.integers(3, 5)
    kept, passed = random.choice([0.8, 0.9]), random.choice([0.1, 0.2])
    recall = kept**stages
    found, false = n_faces * recall, n_others * passed**stages
    return Drawn(
        f"Of some windows, {n_faces} hold a face each, and {n_others:,} hold none. Each of a "
        f"cascade's {stages} stages passes {kept:.0%} of the faces that reach it, and {passed:.0%} "
        "of the others. From the expected counts, find its `recall` and `precision`, from 0 to 1.",
        given={
            "n_faces": n_faces,
            "n_others": n_others,
            "stages": stages,
            "kept": kept,
            "passed": passed,
        },
        answer={"recall": recall, "precision": found / (found + false)},
        steps=[
            Step(f"A face must pass every stage: the recall is ${kept}^{stages} = {tex(recall)}$."),
            Step(
                rf"That makes ${tex(found)}$ hits, and ${n_others} \times {passed}^{stages} = "
                f"{tex(false)}$ false positives."
            ),
            Step(f"The precision is the hits' share of those, ${tex(found / (found + false))}$."),
        ],
        slips=[
            Slip("recall", kept, "that is one stage. A face must pass all of them."),
            Slip("recall", 1 - stages * (1 - kept), "the rates multiply: losses do not add up."),
            Slip("precision", found / false, "divide by all the boxes, the hits among them."),
            Slip("precision", n_faces / (n_faces + false), "count only the faces that pass."),
        ],
    )
