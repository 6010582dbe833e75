from coursekit import datasets
from tests.lessons.harness import save

CHANGES = []


def make_files():
    views = datasets.load("products").subset(slice(0, 144, 8))
    save("things", views.images, views.labels)
