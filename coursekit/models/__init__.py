"""Ways to turn a vector into a decision. Whatever is fitted is a scikit-learn estimator."""

from coursekit.models.boosting import Stump, StumpSearch, adaboost
from coursekit.models.boxes import overlaps, suppress
from coursekit.models.cascade import HaarCascade
from coursekit.models.centre_voting import CentreVoting, Votes
from coursekit.models.inverted_file import InvertedFile
from coursekit.models.keypoint_matching import KeypointMatcher, Location
from coursekit.models.least_squares import LeastSquaresSVM
from coursekit.models.nearest_neighbours import NearestNeighbours
from coursekit.models.plsa import PLSA
from coursekit.models.svm import SVM
from coursekit.models.verification import (
    Verdict,
    match_indices,
    match_points,
    project,
    refine,
    verify,
)

__all__ = [
    "PLSA",
    "SVM",
    "CentreVoting",
    "HaarCascade",
    "InvertedFile",
    "KeypointMatcher",
    "LeastSquaresSVM",
    "Location",
    "NearestNeighbours",
    "Stump",
    "StumpSearch",
    "Verdict",
    "Votes",
    "adaboost",
    "match_indices",
    "match_points",
    "overlaps",
    "project",
    "refine",
    "suppress",
    "verify",
]
