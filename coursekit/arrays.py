"""The course's array type, and the checks that tables of samples and settings go through."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Seed = int | np.random.Generator | None


def check_counts(**settings: object) -> None:
    """Raise an error that names the first setting that is not a whole number from 1 up."""
    for name, value in settings.items():
        if not isinstance(value, Integral) or value < 1:
            raise ValueError(f"{name} should be a whole number from 1 up, but it is {value!r}.")


def check_same_shape(samples: Iterable[Any], name: str) -> None:
    """Raise an error that names two shapes, if the samples have more than one."""
    shapes = list(dict.fromkeys(np.shape(sample) for sample in samples))
    if len(shapes) > 1:
        raise ValueError(
            f"The {name} must all have one shape, but I found {shapes[0]} and {shapes[1]}. "
            "Images can be brought to one size with images.resize."
        )


def as_table(rows: ArrayLike, name: str = "rows", width: int | None = None) -> Array:
    """Return `rows` as a finite 2-D array of floats, at face value: 255 stays 255.

    Arrays of float32 and float64 come back without a copy. Anything else becomes float64.
    A fitted model passes the `width` that its training rows had.
    """
    if isinstance(rows, list | tuple):
        check_same_shape(rows, name)
    table = np.asarray(rows)
    if table.ndim != 2:
        remedy = (
            "For a single sample, write [sample]."
            if table.ndim < 2
            else "If they are images, make each one a row with images.as_rows."
        )
        raise ValueError(
            f"The {name} have shape {table.shape}, but should be a table with one sample "
            f"in each row: (n_samples, n_features). {remedy}"
        )
    if width not in (None, table.shape[1]):
        raise ValueError(
            f"These {name} have shape {table.shape}, but this model was fitted for (n, {width}). "
            "Compute them in the same way as those that it learnt from."
        )
    if table.dtype.kind not in "buif":
        raise ValueError(f"The {name} should hold real numbers, but their dtype is {table.dtype}.")
    if table.dtype not in (np.float32, np.float64):
        return table.astype(np.float64)
    # Any NaN or infinity reaches the extremes, and they need no table of booleans.
    if table.size and not np.isfinite([table.min(), table.max()]).all():
        first = np.flatnonzero(~np.isfinite(table).all(axis=1))[0]
        raise ValueError(
            f"The {name} contain NaN or infinity, first in row {first}. "
            "Look for a division by zero where they were computed."
        )
    return table


def check_labels(labels: ArrayLike) -> None:
    """Raise an error if a label is missing, as it is where a spreadsheet has an empty cell."""
    for index, label in enumerate(np.asarray(labels, dtype=object).ravel()):
        # NaN is the one value that differs from itself. pandas writes its own as <NA>.
        if label is None or repr(label) == "<NA>" or label != label:
            raise ValueError(
                f"Label {index} is missing: it is {label!r}. Give every example a label, "
                "or leave out those that have none."
            )


def check_positive(name: str, value: float) -> None:
    """Raise an error unless a setting is a finite number above 0."""
    if not (isinstance(value, Real) and 0 < float(value) < np.inf):
        raise ValueError(f"{name} is {value!r}, but should be a finite number above 0.")
