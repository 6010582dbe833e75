from tests.lessons.harness import Change

CHANGES = [
    Change("side = 112", "side = 224", then="accuracy['gravel'] > 0.8 and accuracy['a cat'] < 0.5")
]
