from coursekit import datasets
from tests.lessons.harness import save

CHANGES = []


def make_files():
    photographs = datasets.load("photographs")
    save("pair", [photographs.named("books 1"), photographs.named("books 2")])
