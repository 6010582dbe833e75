import numpy as np

from coursekit import datasets
from tests.lessons.harness import Change, save

CHANGES = [
    Change("kept = 0.95", "kept = 0.8", then="turned_away['your test images'] > 0.1"),
    Change("= pipelines.colour_histogram()", "= pipelines.bag_of_words()", then="by_burst > 0.4"),
]


def make_files():
    objects = datasets.load("objects")
    some = objects.subset(np.isin(objects.labels, ["bird", "coin", "mammal"])).subset(np.s_[::8])
    # The friend has left three classes out, and likes capitals.
    save("friend", some.images, np.char.capitalize(some.labels))
    save("today", some.images[:3])
