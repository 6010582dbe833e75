"""Load a data set by its name."""

from typing import Literal, overload

from coursekit.arrays import check_counts
from coursekit.datasets import bundled, downloads, layouts
from coursekit.datasets.bundled import Photographs, Spectra, Texts
from coursekit.datasets.dataset import Dataset
from coursekit.datasets.public import PUBLIC_SETS

ImageSet = Literal[
    "aircraft",
    "cube",
    "digits",
    "faces",
    "objects",
    "pedestrians",
    "products",
    "red_jacket",
    "solvay",
    "textures",
]
Benchmark = Literal["caltech101", "coil100", "eth80", "kth_tips", "scenes15", "yale", "yale_b"]


@overload
def load(name: ImageSet) -> Dataset: ...
@overload
def load(name: Literal["photographs"]) -> Photographs: ...
@overload
def load(name: Literal["cie"]) -> Spectra: ...
@overload
def load(name: Literal["texts"]) -> Texts: ...
@overload
def load(
    name: Benchmark, *, per_class: int | None = None, longest_side: int | None = None
) -> Dataset: ...
@overload
def load(name: str) -> Dataset | Spectra | Texts: ...
def load(
    name: str, *, per_class: int | None = None, longest_side: int | None = None
) -> Dataset | Spectra | Texts:
    """Load a bundled set, or a public benchmark. Each call gives a fresh copy.

    The benchmarks are `"caltech101"`, `"coil100"`, `"eth80"`, `"kth_tips"`, `"scenes15"`,
    `"yale"` and `"yale_b"`. Each is downloaded once, to `$COURSEKIT_DATA` if that is set and
    otherwise to your cache. Yale's faces must be fetched by hand: the first call says how.

    Parameters
    ----------
    per_class : int or None
        Read at most this many images of each class of a benchmark: a fixed, random choice.
    longest_side : int or None
        Reduce a benchmark's larger pictures to this. Only Caltech-101 has a default, of 200.

    Examples
    --------
    >>> load("faces").images.shape
    (400, 112, 92)
    """
    if name not in [*PUBLIC_SETS, *bundled.names()]:
        raise ValueError(
            f"There is no data set called {name!r}. The bundled sets are "
            f"{', '.join(bundled.names())}. The public benchmarks are {', '.join(PUBLIC_SETS)}. "
            "For images of your own, use datasets.from_folder."
        )
    for option, value in ("per_class", per_class), ("longest_side", longest_side):
        if value is None:
            continue
        if name not in PUBLIC_SETS:
            raise ValueError(
                f"{option} is for the large public benchmarks, and '{name}' is bundled. "
                "Leave it out; for a part of the set, use its method `subset`."
            )
        check_counts(**{option: value})
    if name in PUBLIC_SETS:
        return layouts.read(PUBLIC_SETS[name], downloads.fetch(name), per_class, longest_side)
    return bundled.load(name)
