"""Viola and Jones's detector: boosted stages, each of which sees only what the last let through."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from coursekit.arrays import Array, Seed, check_counts
from coursekit.features.haar import haar_features
from coursekit.features.windows import Windows
from coursekit.images import Images, as_batch, resize, shrink
from coursekit.models.boosting import Stump, adaboost
from coursekit.models.boxes import suppress
from coursekit.progress import progress

_FEWEST_NEGATIVES = 20


class Stage(NamedTuple):
    """A boosted classifier. Stump i asks about `features[i]`, a row of `haar_features`."""

    features: Array
    stumps: list[Stump]
    alphas: Array
    threshold: float = 0.0

    def margins(self, windows: Windows, which: Array | None = None) -> Array:
        """Return how far each window's weighted vote is above the threshold."""
        values = windows.haar_values(self.features, which)
        votes = (alpha * stump.votes(values) for alpha, stump in zip(self.alphas, self.stumps))
        return sum(votes, np.zeros(len(values))) - self.threshold


class HaarCascade(BaseEstimator):
    """Learn to find one kind of thing, at any place and size, in grey.

    Parameters
    ----------
    stage_sizes : sequence of int
        The number of stumps in each stage. Training ends early if the backgrounds run out of
        windows that fool the stages so far.
    stage_recall : float
        The share of the validation examples that each stage must let through.
    n_features, n_negatives : int
        How many random Haar features, and how many background windows, each stage learns from.
    side : int
        The window's side in pixels, and so the smallest thing that can be found.

    Attributes
    ----------
    stages_ : list of Stage
    negatives_left_ : list of int
        How many background windows there were at first, and after each stage.

    References
    ----------
    Viola and Jones, "Robust real-time face detection", Int. J. Computer Vision 57(2), 2004.

    Examples
    --------
    >>> random = np.random.default_rng(0)
    >>> spots = np.pad(np.ones((4, 4)), 2) * 0.7 + random.uniform(0, 0.3, (40, 8, 8))
    >>> cascade = HaarCascade([3], side=8).fit(spots[:20], [random.random((60, 60))], spots[20:])
    >>> boxes, scores = cascade.detect(np.pad(spots[0], ((10, 4), (6, 4))))
    >>> boxes[0].tolist()
    [10.0, 6.0, 8.0, 8.0]
    """

    def __init__(
        self,
        stage_sizes: Sequence[int] = (4, 10, 20, 40, 60, 60),
        stage_recall: float = 0.97,
        n_features: int = 1000,
        n_negatives: int = 1000,
        side: int = 24,
        random_state: Seed = 0,
    ) -> None:
        self.stage_sizes = stage_sizes
        self.stage_recall = stage_recall
        self.n_features = n_features
        self.n_negatives = n_negatives
        self.side = side
        self.random_state = random_state

    def fit(self, examples: Images, backgrounds: Images, validation: Images) -> Self:
        """Learn from tight crops of the thing, and from whole pictures that do not contain it.

        `validation` is more crops, of other individuals. They set each stage's threshold.
        """
        check_counts(n_features=self.n_features, n_negatives=self.n_negatives, side=self.side)
        if not (
            0 < self.stage_recall <= 1 and np.ndim(self.stage_sizes) == 1 and len(self.stage_sizes)
        ):
            raise ValueError(
                "stage_sizes should be a list such as [3, 10], and stage_recall a share such as "
                f"0.97. They are {self.stage_sizes!r} and {self.stage_recall!r}."
            )
        random = np.random.default_rng(self.random_state)
        positives, held_out = self._as_windows(examples), self._as_windows(validation)
        negatives = Windows(backgrounds, self.side)
        if len(negatives) < _FEWEST_NEGATIVES:
            raise ValueError(
                f"The backgrounds hold only {len(negatives)} windows of {self.side} pixels a side. "
                "Give whole photographs, some hundreds of pixels wide."
            )
        fooling = np.arange(len(negatives))
        self.stages_, self.negatives_left_ = [], [len(fooling)]
        for size in progress(self.stage_sizes, "Training stages"):
            # 1. Draw some features, and some background windows that fool the stages so far.
            pool = haar_features(self.side)
            pool = pool[random.permutation(len(pool))[: self.n_features]]
            hard = random.choice(fooling, min(len(fooling), self.n_negatives), replace=False)

            # 2. Boost stumps to tell the examples from those hard negatives.
            rows = np.vstack([positives.haar_values(pool), negatives.haar_values(pool, hard)])
            stumps, alphas = adaboost(rows, np.repeat([1, -1], [len(positives), len(hard)]), size)
            renumbered = [stump._replace(feature=i) for i, stump in enumerate(stumps)]
            stage = Stage(pool[[stump.feature for stump in stumps]], renumbered, alphas)

            # 3. Set the threshold so that nearly all the validation examples pass.
            lowest = np.quantile(stage.margins(held_out), 1 - self.stage_recall, method="lower")
            self.stages_.append(stage._replace(threshold=lowest))

            # 4. Keep only the background windows that fool this stage too.
            fooling = fooling[self.stages_[-1].margins(negatives, fooling) >= 0]
            self.negatives_left_.append(len(fooling))
            if len(fooling) < _FEWEST_NEGATIVES:
                break
        return self

    def scan(self, windows: Windows) -> tuple[Array, Array]:
        """Return how many stages each window passes, and the sum of its margins in those."""
        check_is_fitted(self)
        if windows.side != self.side:
            raise ValueError(f"These windows have side {windows.side}. Pass side={self.side}.")
        passed, scores = np.zeros(len(windows), int), np.zeros(len(windows))
        alive = np.arange(len(windows))
        for stage in self.stages_:
            margins = stage.margins(windows, alive)
            alive = alive[margins >= 0]
            passed[alive] += 1
            scores[alive] += margins[margins >= 0]
        return passed, scores

    def detect(
        self, image: ArrayLike, most_overlap: float = 0.2, longest_side: int = 640
    ) -> tuple[Array, Array]:
        """Return `(boxes, scores)` of what passes every stage and survives `suppress`, best first.

        A larger image is searched at `longest_side`. The boxes are in the original's pixels.
        """
        small = shrink(image, longest_side)
        windows = Windows([small], self.side)
        passed, scores = self.scan(windows)
        found = passed == len(self.stages_)
        boxes = windows.boxes[found] * np.tile(np.divide(np.shape(image)[:2], small.shape[:2]), 2)
        kept = suppress(boxes, scores[found], most_overlap)
        return boxes[kept], scores[found][kept]

    def _as_windows(self, crops: Images) -> Windows:
        resized = [resize(crop, (self.side, self.side)) for crop in as_batch(crops)]
        return Windows(resized, self.side, shrink=0.1)
