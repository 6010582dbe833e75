"""A recogniser of particular objects, which also says where they are."""

from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from coursekit.arrays import Seed
from coursekit.models import KeypointMatcher, Location


class LocatingPipeline(Pipeline):
    """A pipeline that has `locate` as well as `predict`."""

    def locate(self, image: ArrayLike) -> Location:
        """Say which stored picture one image shows, and where."""
        return self[-1].locate(image)


def keypoints(
    max_ratio: float = 0.8, min_inliers: int | None = None, random_state: Seed = 0
) -> LocatingPipeline:
    """Lowe's recogniser: SIFT keypoints, the ratio test, then RANSAC.

    One picture of each object is enough, if the object is rigid, has texture, and fills most of
    that picture. To reject images that show none of them, try `min_inliers=10`.
    `models.KeypointMatcher.locate` holds the stages.

    >>> from coursekit import datasets
    >>> photographs = datasets.load("photographs")
    >>> model = keypoints(min_inliers=10).fit([photographs.named("box")], ["box"])
    >>> model.predict([photographs.named("heap"), photographs.named("desk")]).tolist()
    ['box', 'unknown']
    >>> model.locate(photographs.named("heap")).outline[0].round(-1)  # The box's top left corner
    array([120., 160.])
    """
    matcher = KeypointMatcher(max_ratio, min_inliers, random_state=random_state)
    return LocatingPipeline([("matcher", matcher)])
