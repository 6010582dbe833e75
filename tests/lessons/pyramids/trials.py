import numpy as np

from coursekit import datasets
from tests.lessons.harness import Change, save

CHANGES = [
    Change("finest = 2", "finest = 0", then="my_row['scale'] < 0.65 and my_row['clutter'] < 0.42")
]


def make_files():
    photographs = datasets.load("photographs")
    names = np.repeat(["building", "street 1", "desk"], 4)
    crops = [photographs.named(name)[20 * i :, 20 * i :][:64, :64] for i, name in enumerate(names)]
    save("places", crops, names)
