from coursekit import datasets
from tests.lessons.harness import Change, save

CHANGES = [
    Change("max_ratio = 0.8", "max_ratio = 0.6", then="kept_right < 0.4 and kept_wrong < 0.03"),
    Change(
        'columns = ["clutter", "all at once"]',
        'columns = ["lighting"]',
        then="my_row['lighting'] > 0.7",
    ),
]


def make_files():
    photographs = datasets.load("photographs")
    save("covers", [photographs.named(name) for name in ("box", "palace")])
    save("desks", [photographs.named(name) for name in ("heap", "desk")])
