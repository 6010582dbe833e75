"""A recogniser on features that were learnt elsewhere."""

from sklearn.pipeline import Pipeline

from coursekit.features import LearnedFeatures
from coursekit.models import NearestNeighbours


def learned_features(
    side: int = 112, pooling: str = "class", reject_beyond: float | None = None
) -> Pipeline:
    """A pretrained network's description of each image, then the nearest neighbour.

    `side` and `pooling` are as in `features.LearnedFeatures`. Distances run from 0 to 2, and an
    image farther than `reject_beyond` from every training image is rejected.
    """
    return Pipeline(
        [
            ("network", LearnedFeatures(side, pooling)),
            ("nearest", NearestNeighbours(reject_beyond=reject_beyond)),
        ]
    )
