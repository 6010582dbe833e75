"""Ways to turn an image into a vector, one file for each."""

from coursekit.features.bag_of_words import BagOfWords, Occurrences
from coursekit.features.colour import (
    ColourHistogram,
    back_project,
    colour_histogram,
    plain_background,
)
from coursekit.features.colour_bins import (
    chromaticity,
    colour_bin_centres,
    colour_bin_colours,
    colour_bin_indices,
    colour_ground_distances,
)
from coursekit.features.describing import remember
from coursekit.features.filters import filter_bank, filter_responses
from coursekit.features.fisher_discriminant import FisherDiscriminant, log_brightness
from coursekit.features.fisher_vectors import FisherVector, fisher_vector
from coursekit.features.haar import HAAR_PATTERNS, haar_features, haar_mask, integral_image
from coursekit.features.keypoints import keypoint_sift
from coursekit.features.lbp import LBP_BINS, LBPHistograms, lbp_codes
from coursekit.features.learned import LearnedFeatures, patch_tokens
from coursekit.features.low_rank import robust_pca
from coursekit.features.network import run_network
from coursekit.features.network_weights import NetworkUnavailable, load_network
from coursekit.features.patches import (
    LocalFeatures,
    cut_patches,
    describe_pixels,
    normalise_brightness,
    normalise_rotation,
    normalise_viewpoint,
)
from coursekit.features.pca import PCA
from coursekit.features.pixels import Pixels
from coursekit.features.sampling import (
    Regions,
    sample_grid,
    sample_interest_points,
    sample_random,
    sample_segments,
    segment,
)
from coursekit.features.scene_sift import multiscale_sift, rich_sift
from coursekit.features.sift import dense_sift, describe_sift, root_sift
from coursekit.features.spatial_pyramid import SpatialPyramid, pyramid_histogram
from coursekit.features.vocabulary import Vocabulary
from coursekit.features.vocabulary_tree import VocabularyTree
from coursekit.features.windows import Windows

__all__ = [
    "HAAR_PATTERNS",
    "LBP_BINS",
    "PCA",
    "BagOfWords",
    "ColourHistogram",
    "FisherDiscriminant",
    "FisherVector",
    "LBPHistograms",
    "LearnedFeatures",
    "LocalFeatures",
    "NetworkUnavailable",
    "Occurrences",
    "Pixels",
    "Regions",
    "SpatialPyramid",
    "Vocabulary",
    "VocabularyTree",
    "Windows",
    "back_project",
    "chromaticity",
    "colour_bin_centres",
    "colour_bin_colours",
    "colour_bin_indices",
    "colour_ground_distances",
    "colour_histogram",
    "cut_patches",
    "dense_sift",
    "describe_pixels",
    "describe_sift",
    "filter_bank",
    "filter_responses",
    "fisher_vector",
    "haar_features",
    "haar_mask",
    "integral_image",
    "keypoint_sift",
    "lbp_codes",
    "load_network",
    "log_brightness",
    "multiscale_sift",
    "normalise_brightness",
    "normalise_rotation",
    "normalise_viewpoint",
    "patch_tokens",
    "plain_background",
    "pyramid_histogram",
    "remember",
    "rich_sift",
    "robust_pca",
    "root_sift",
    "run_network",
    "sample_grid",
    "sample_interest_points",
    "sample_random",
    "sample_segments",
    "segment",
]
