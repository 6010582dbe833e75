from coursekit import datasets
from tests.lessons.harness import Change, save

CHANGES = [
    Change("n_words = 64", "n_words = 16", then="board['yours, 16 words']['occlusion'] < 0.6"),
]


def make_files():
    textures = datasets.load("textures")
    save("kinds", textures.images[:48:2], textures.labels[:48:2])
