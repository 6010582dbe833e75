import shutil

import numpy as np
import pytest

from coursekit import datasets, locations

IMAGE_SETS = {
    "aircraft": ((98, 96, 96), 98),
    "digits": ((5000, 28, 28), 10),
    "faces": ((400, 112, 92), 40),
    "objects": ((203, 128, 128, 3), 6),
    "products": ((480, 128, 128, 3), 10),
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
