from skimage import data

from tests.lessons.harness import Change, save

CHANGES = [Change("alpha = 1.0", "alpha = 100.0", then="my_text_accuracy < 0.99")]


def make_files():
    corners = [(top, left) for top in (0, 200) for left in (0, 200)]
    photographs = [
        image[top : top + 96, left : left + 96]
        for image in (data.brick(), data.grass())
        for top, left in corners
    ]
    save("question", photographs, ["yes"] * 4 + ["no"] * 4)
