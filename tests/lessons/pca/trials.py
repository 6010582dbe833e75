import numpy as np

from tests.lessons.harness import Change, save

CHANGES = [
    Change('== "Spitfire"', '== "F-15"'),
    Change("share = 0.8", "share = 0.5", then="len(my_components) < 10 and my_accuracy > 0.6"),
    Change("share = 0.8", "share = 0.99", then="len(my_components) > 150 and my_accuracy < 0.93"),
]


def make_files():
    lamps = np.random.default_rng(0).random((2, 30, 40))
    save("room", [a * lamps[0] + b * lamps[1] for a in (0, 0.2, 0.5) for b in (0, 0.2, 0.5)])
