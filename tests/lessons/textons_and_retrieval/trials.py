from coursekit import datasets
from tests.lessons.harness import Change, save

CHANGES = [
    Change("branches = 60", "branches = 100", then="my_ranks[0] <= 2"),
    # The benchmark needs a download, so another bundled set stands in for it.
    Change('dataset = datasets.load("textures")', 'dataset = datasets.load("objects")'),
]


def make_files():
    photographs = datasets.load("photographs")
    save("covers", [photographs.named(name) for name in ("box", "palace", "sweets")])
    save("desks", [photographs.named(name) for name in ("heap", "desk")])
