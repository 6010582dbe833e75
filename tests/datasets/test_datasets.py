import shutil

import numpy as np
import pytest
from skimage.transform import warp

from coursekit import datasets, images, locations, models

IMAGE_SETS = {
    "aircraft": ((98, 96, 96), 98),
    "cube": ((50, 360, 480), 1),
    "digits": ((5000, 28, 28), 10),
    "faces": ((400, 112, 92), 40),
    "objects": ((203, 128, 128, 3), 6),
    "products": ((480, 128, 128, 3), 10),
    "pedestrians": ((52, 576, 768, 3), 2),
    "red_jacket": ((36, 360, 480, 3), 1),
    "solvay": ((1, 1463, 2126, 3), 1),
    "textures": ((192, 64, 64), 12),
}


@pytest.mark.parametrize("name", IMAGE_SETS)
def test_a_bundled_set_is_whole_and_shows_its_credit(name):
    data = datasets.load(name)
    assert (data.images.shape, len(data.classes)) == IMAGE_SETS[name]
    assert data.images.dtype == np.uint8
    assert len({image.tobytes() for image in data.images}) >= len(data) - 1
    sheet = data._repr_html_()
    assert sheet.count("<img alt=") == min(40, len(data.classes))
    assert data.credit[:15] in sheet


def test_every_bundled_set_has_its_terms_and_its_recipe():
    folders = sorted(path.parent for path in locations.DATA.glob("*/about.json"))
    assert [folder.name for folder in folders] == sorted(datasets.names())
    for folder in folders:
        assert {"README.md", "LICENSE", "build.py"} <= {file.name for file in folder.iterdir()}
    assert sum(file.stat().st_size for file in locations.DATA.rglob("*.npz")) < 30e6


def test_the_colour_tables_give_the_published_white_point_of_daylight():
    cie = datasets.load("cie")
    white = cie.daylight @ cie.matching
    assert white[:2] / white.sum() == pytest.approx([0.3127, 0.3290], abs=3e-4)


def test_the_true_homography_lays_one_picture_of_the_graffiti_on_the_other():
    photographs = datasets.load("photographs")
    first, third = (images.to_grey(photographs.named(f"graffiti {n}")) for n in (1, 3))
    laid = warp(third, photographs.graffiti_homography)
    middle = np.s_[150:450, 200:600]
    assert np.corrcoef(first[middle].ravel(), laid[middle].ravel())[0, 1] > 0.9
    with pytest.raises(ValueError, match=r"'graf1'.*'graffiti 1'"):
        photographs.named("graf1")


def test_the_later_pedestrians_keep_their_own_boxes():
    frames = datasets.load("pedestrians")
    earlier, later = (frames.subset(frames.labels == part) for part in ("earlier", "later"))
    assert earlier.details["frame"].max() + 50 < later.details["frame"].min()
    empty_road = np.median(frames.images[::5, ..., 1], axis=0)
    for frame, boxes in zip(later.images, later.boxes, strict=True):
        moving = abs(frame[..., 1] - empty_road) > 60
        in_a_box = np.zeros_like(moving)
        for top, left, height, width in boxes:
            in_a_box[top : top + height, left : left + width] = True
        assert in_a_box[moving].mean() > 0.85
        assert in_a_box.mean() < 0.07


def test_the_group_photograph_has_29_faces_apart_from_each_other():
    (boxes,) = datasets.load("solvay").boxes
    assert np.array_equal(models.overlaps(boxes, boxes) > 0.1, np.eye(29))


def test_damaged_data_is_refused(tmp_path, monkeypatch):
    archive = shutil.copytree(locations.DATA / "cie", tmp_path / "cie") / "cie.npz"
    archive.write_bytes(archive.read_bytes()[:-1])
    monkeypatch.setattr(locations, "DATA", tmp_path)
    for name in "cie", "faces":
        with pytest.raises(OSError, match=f"'{name}'.*missing or damaged"):
            datasets.load(name)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="faces, objects"):
        datasets.load("Face")


def test_a_subset_keeps_its_arrays_in_step():
    products = datasets.load("products")
    some = products.subset(products.details["azimuth"] == 90).subset([1, 4])
    assert some.labels.tolist() == ["coffee can", "sugar box"]
    assert some.details["elevation"].tolist() == [40, 15]
    assert np.array_equal(some.images, products.images[[30, 102]])
    assert np.array_equal(some.masks, products.masks[[30, 102]])


def test_a_label_stays_text_in_the_contact_sheet():
    label = '"><script>'
    data = datasets.Dataset(label, [np.zeros((3, 5))], np.array([label]), np.zeros(1), label)
    assert "<script>" not in data._repr_html_()


def test_a_contact_sheet_shows_even_the_thinnest_picture():
    thin = [np.zeros((1, 640)), np.zeros((640, 2, 3))]
    data = datasets.Dataset("thin", thin, np.array(["a", "b"]), np.arange(2))
    assert data._repr_html_().count("<img") == 2
