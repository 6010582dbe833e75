from coursekit import datasets
from tests.lessons.harness import Change, save

CHANGES = [Change("side = 32", "side = 8", then="my_row['unchanged'] > 0.7")]


def make_files():
    views = datasets.load("products").subset(slice(0, 144, 6))
    save("desk", views.images, views.labels)
    save("elsewhere", views.images // 2, views.labels)
