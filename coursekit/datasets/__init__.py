"""Labelled images to learn from: the bundled sets, public benchmarks, or a folder of one's own."""

from coursekit.datasets.bundled import Spectra, Texts, names
from coursekit.datasets.catalogue import load
from coursekit.datasets.dataset import Dataset
from coursekit.datasets.folder import from_folder, images_in

__all__ = ["Dataset", "Spectra", "Texts", "from_folder", "images_in", "load", "names"]
