from coursekit import datasets
from tests.lessons.harness import save

CHANGES = []


def make_files():
    digits = datasets.load("digits").subset(slice(0, 1500, 50))
    save("symbols", digits.images, digits.labels)
