import numpy as np
from scipy.stats import circmean, pmean

from coursekit import features


def cone_responses(lamp, reflectance, cones):
    return [np.sum(lamp * reflectance * cone) for cone in cones.T]


def blend(pixels, gamma):
    return pmean(pixels.astype(float), gamma, axis=0)


def mean_hue(hues):
    return circmean(hues, high=1)


def to_rg(pixels):
    return features.chromaticity(pixels[None])[0]
