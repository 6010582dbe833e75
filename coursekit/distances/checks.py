"""Try a function, which may be a learner's own, to see that it behaves as a distance."""

import numpy as np

from coursekit.arrays import Array
from coursekit.distances.pairs import Pairwise


def check_is_function(measure: object, name: str, example: str) -> None:
    """Raise an error if a distance or kernel was given by name, or as anything uncallable."""
    if isinstance(measure, type):
        raise ValueError(f"The {name} is a class. Add brackets to make one: {measure.__name__}().")
    if not callable(measure):
        raise ValueError(
            f"The {name} is {measure!r}, but should be a function of (queries, references). "
            f"Try {name}={example}, without quotes."
        )


def compare(measure: Pairwise, queries: Array, references: Array) -> Array:
    """Call a distance or kernel, and check what it returns."""
    result = np.asarray(measure(queries, references), dtype=np.float64)
    if result.shape != (len(queries), len(references)):
        raise ValueError(
            f"The distance or kernel returned shape {result.shape}, but should return one number "
            f"for each query and each reference: {(len(queries), len(references))}."
        )
    if np.isnan(result.min()):
        raise ValueError("The distance or kernel returned NaN. Look for 0/0 in empty bins.")
    return result


def check_is_distance(measure: Pairwise, rows: Array, remedy: str) -> None:
    """Raise an error if `measure` puts some of `rows` further from themselves than from others."""
    unlike_the_first = np.flatnonzero((rows != rows[0]).any(axis=1))
    if len(unlike_the_first) == 0:
        return
    sample = rows[[0, *unlike_the_first[:4]]]
    table = compare(measure, sample, sample)
    with_itself = table.diagonal().mean()
    with_others = table[~np.eye(len(sample), dtype=bool)].mean()
    if with_itself > with_others and not np.isclose(with_itself, with_others, atol=1e-6):
        raise ValueError(
            f"This distance gives {with_itself:.3g} between a row and itself, and "
            f"{with_others:.3g} between different rows. So it is a similarity, and the least alike "
            f"would count as the nearest. {remedy}"
        )
