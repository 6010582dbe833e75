import pytest
from PIL import Image

from coursekit import datasets


def test_a_folder_with_no_classes(tmp_path):
    (tmp_path / "Thumbs.db").write_bytes(b"no picture")
    with pytest.raises(ValueError, match="no images in"):
        datasets.images_in(tmp_path)
    for name, grey in ("sun", 200), ("lamp", 50):
        Image.new("L", (40, 20), grey).save(tmp_path / f"{name}.png")
    found = datasets.images_in(tmp_path, longest_side=20)
    assert list(found.labels) == ["lamp", "sun"]
    assert [(image.shape, image.max()) for image in found.images] == [
        ((10, 20), 50),
        ((10, 20), 200),
    ]
    with pytest.raises(FileNotFoundError, match="nowhere"):
        datasets.images_in(tmp_path / "nowhere")
