"""Two recognisers for faces whose lighting changes."""

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from coursekit import distances
from coursekit.features import PCA, FisherDiscriminant, LBPHistograms, Pixels, log_brightness
from coursekit.models import NearestNeighbours


def fisherfaces(
    shrinkage: float = 0.1, logarithm: bool = True, reject_beyond: float | None = None
) -> Pipeline:
    """Grey pixels, their logarithms, PCA, Fisher's discriminant, then the nearest neighbour.

    It learns what to ignore from the differences between images of one class, so it needs two or
    more of each, and does best if their lighting differs. Belhumeur, Hespanha and Kriegman take no
    logarithm, and keep n − c components where this keeps all and uses `shrinkage`.

    An image farther than `reject_beyond` from every training image is rejected.

    >>> from coursekit import datasets, evaluate
    >>> train, test = evaluate.split(datasets.load("faces"))
    >>> fisherfaces().fit(train.images, train.labels).score(test.images, test.labels) > 0.88
    True
    """
    return Pipeline(
        [
            ("pixels", Pixels(64)),
            ("logarithm", FunctionTransformer(log_brightness if logarithm else None)),
            ("pca", PCA()),
            ("fisher", FisherDiscriminant(shrinkage)),
            ("nearest", NearestNeighbours(reject_beyond=reject_beyond)),
        ]
    )


def lbp(
    radius: int = 3, grid: tuple[int, int] = (5, 3), reject_beyond: float | None = None
) -> Pipeline:
    """Histograms of local binary patterns on a grid, then the nearest neighbour by chi-square.

    The default grid forgives loose cropping and a turned head. Faces that are aligned by their eyes
    and lit from far to one side need a fine one, such as `grid=(14, 14)`.

    The distance runs from 0 to 2. An image farther than `reject_beyond` from every training
    image is rejected.

    >>> from coursekit import datasets, evaluate
    >>> train, test = evaluate.split(datasets.load("faces"))
    >>> lbp().fit(train.images, train.labels).score(test.images, test.labels) > 0.95
    True
    """
    nearest = NearestNeighbours(distance=distances.chi_square, reject_beyond=reject_beyond)
    return Pipeline([("histograms", LBPHistograms(radius, grid)), ("nearest", nearest)])
