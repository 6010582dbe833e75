"""Problems for pencil and paper for lesson 16, on textons and retrieval."""

import numpy as np
from numpy.random import Generator

from coursekit.exercises.core import Drawn, Slip, Step, problem, tex


@problem("Down a vocabulary tree")
def down_the_tree(random: Generator) -> Drawn | None:
    top = np.array([10, 30, 50]) + random.integers(-4, 5, 3)
    leaves = top[:, None] + np.outer(random.integers(2, 9, 3), [-1, 0, 1])
    value = random.integers(10, 50)
    to_top, to_leaves = abs(top - value), abs(leaves - value)
    branch = to_top.argmin()
    child = to_leaves[branch].argmin()
    word, nearest = 3 * branch + child, to_leaves.argmin()
    has_tie = any(np.sum(gaps == gaps.min()) > 1 for gaps in (to_top, to_leaves, to_leaves[branch]))
    if has_tie or word == nearest:
        return None
    return Drawn(
        f"A tree for single numbers has the top centres ${tex(top)}$. Their children are the rows "
        f"of ${tex(leaves)}$, which are words 0 to 8 in reading order. Find the `word` that the "
        f"tree gives to {value}, and the word that is really `nearest`.",
        given={"value": value, "top": top, "leaves": leaves},
        answer={"word": word, "nearest": nearest},
        steps=[
            Step(f"The top centres are ${tex(to_top)}$ away, so we take branch {branch}."),
            Step(
                f"Its children are ${tex(to_leaves[branch])}$ away. Child {child} is word "
                rf"$3 \times {branch} + {child} = {word}$."
            ),
            Step(f"Word {nearest} is only {to_leaves.min()} away, but is under another branch."),
        ],
        slips=[
            Slip("word", nearest, "the tree looks only at the children of the nearest top centre."),
            Slip("word", leaves.flat[word], "that is the leaf's value. Give its number."),
            Slip("nearest", leaves.flat[nearest], "that is the leaf's value. Give its number."),
            Slip("nearest", word, "look at all nine leaves, in every branch."),
        ],
    )


@problem("Weigh and score")
def one_score(random: Generator) -> Drawn | None:
    users = random.permutation([1, 2, 2, 4])
    is_used = np.column_stack([[1, *random.permutation(np.arange(1, 4) < n)] for n in users])
    counts, query = is_used * random.integers(1, 5, (4, 4)), random.integers(0, 4, 4)
    idf = np.log2(4 / users)
    stored, asked = counts[0] * idf, query * idf
    if stored.sum() not in (8, 10) or asked.sum() not in (4, 5, 10):
        return None
    weights, query_weights = stored / stored.sum(), asked / asked.sum()
    smaller = np.minimum(weights, query_weights)
    return Drawn(
        f"The rows of ${tex(counts)}$ are four images' counts of four words. Find the first "
        "image's tf-idf `weights`, scaled to add up to 1, and its intersection `score` with a "
        f"query whose counts are ${tex(query)}$. Logarithms to base 2 are easiest, and the "
        "scaling cancels the base.",
        given={"counts": counts, "query": query},
        answer={"weights": weights, "score": smaller.sum()},
        steps=[
            Step(f"The words are in ${tex(users)}$ images of 4, so their idfs are ${tex(idf)}$."),
            Step(f"The first image has ${tex(stored)}$, which scales to ${tex(weights)}$."),
            Step(f"With the same idfs, the query has ${tex(asked)}$, or ${tex(query_weights)}$."),
            Step(f"The smaller weights are ${tex(smaller)}$. Their sum is ${tex(smaller.sum())}$."),
        ],
        slips=[
            Slip("weights", stored, "divide these by their sum."),
            Slip("weights", counts[0] / counts[0].sum(), "multiply the counts by the idfs first."),
            Slip("score", weights @ query_weights, "add up the smaller weights, not the products."),
            Slip("score", np.minimum(weights, query / query.sum()).sum(), "weigh the query too."),
        ],
    )
