import colorsys

import numpy as np
from scipy.stats import circmean, pmean

from coursekit import distances, features


def blend(pixels, gamma):
    return pmean(pixels.astype(float), gamma, axis=0)


def mean_hue(hues):
    return circmean(hues, high=1)


def to_rg(pixels):
    return features.chromaticity(pixels[None])[0]


def to_hue(pixels):
    return [colorsys.rgb_to_hsv(*map(int, pixel))[0] for pixel in pixels]


def nearest_colour(samples, pixels, space):
    # These means are cut down, not rounded, which must not matter.
    means = np.array([blend(sample, 2.2) for sample in samples]).astype(np.uint8)
    if space == "hue":
        return distances.circular(np.c_[to_hue(pixels)], np.c_[to_hue(means)]).argmin(axis=1)
    if space == "rg":
        pixels, means = to_rg(pixels), to_rg(means)
    return distances.euclidean(pixels, means).argmin(axis=1)


def chromaticity(lamp, reflectance, matching):
    xyz = np.einsum("b,b,cb->c", lamp, reflectance, matching)
    return {"xyz": xyz, "xy": (xyz / sum(xyz))[:2]}


def two_lamps(first, second):
    light = (np.array([first, second]) / 255) ** 2
    return {"both": 255 * light.sum() ** 0.5, "quarter": 255 * (light[0] / 4) ** 0.5}


def one_pixel(pixel):
    hue, saturation, _ = colorsys.rgb_to_hsv(*pixel)
    return {"hue": hue, "saturation": saturation, "rg": to_rg(pixel[None].astype(np.uint8))[0]}
