import io
import zipfile

import numpy as np
import pytest
import skimage
from PIL import Image

from coursekit import datasets, evaluate
from coursekit.datasets.copies import find_copies

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
PLAIN = ["clé/1.png", "clé/2.png", "mug/1.png", "mug/2.JPG", "mug/3"]


def shade(level):
    file = io.BytesIO()
    Image.new("L", (9, 7), level).save(file, "png")
    return file.getvalue()


def pictures(names):
    return {name: shade(level) for level, name in enumerate(names)}


def write_folder(root, contents):
    for name, content in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).mkdir() if name.endswith("/") else (root / name).write_bytes(content)
    return root


def write_zip(path, contents, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


@pytest.fixture(params=[write_folder, write_zip])
def load(request, tmp_path):
    return lambda contents: datasets.from_folder(request.param(tmp_path / "my [things]", contents))


def assert_is_plain(data):
    assert data.names.tolist() == PLAIN
    assert data.labels.tolist() == ["clé"] * 2 + ["mug"] * 3
    assert [image[0, 0] for image in data.images] == data.groups.tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("wrapper", ["", "photos/", "photos/photos/", "train/"])
def test_a_set_loads_in_sorted_order_without_its_wrapping_or_litter(load, wrapper):
    contents = {wrapper + name: content for name, content in reversed(pictures(PLAIN).items())}
    for litter in "Thumbs.db", ".DS_Store", "._1.png", ".ipynb_checkpoints/1.png", "__MACOSX/x":
        contents |= {folder + litter: b"litter" for folder in ("", wrapper + "mug/")}
    assert_is_plain(load(contents))


def test_accents_as_a_mac_stores_them_equal_those_typed(load):
    assert_is_plain(load(pictures(name.replace("é", "e\u0301") for name in PLAIN)))


@pytest.mark.parametrize("stored", ["clé".encode("cp850"), "clé".encode(), "cle\u0301".encode()])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_zipped_names_are_read_as_each_system_writes_them(tmp_path, stored, slash):
    stand_in = "Q" * len(stored)
    names = [name.replace("clé", stand_in).replace("/", slash) for name in PLAIN]
    path = write_zip(tmp_path / "a.zip", {f"mug{slash}": b""} | pictures(names))
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), stored))
    assert_is_plain(datasets.from_folder(path))
    assert list(tmp_path.iterdir()) == [path]


def test_videos_and_notes_are_named_and_left_out(load):
    extras = {"mug/1.MOV": b"\0\0\0\x14ftypqt  ", "mug/1.AAE": b"<?xml", "README.txt": b"Hello"}
    with pytest.warns(UserWarning, match=r"'README.txt', 'mug/1.AAE', 'mug/1.MOV'"):
        assert_is_plain(load(pictures(PLAIN) | extras))


def test_an_image_is_read_whatever_it_is_called(load):
    assert len(load(pictures([*PLAIN, "mug/4.txt", "mug/5.mov"]))) == 7


def test_every_unreadable_image_is_named_in_one_error(load):
    bad = {f"mug/empty{i}.jpg": b"" for i in range(12)}
    bad |= {"mug/cut.png": shade(9)[:45], "mug/a.CR3": b"raw", "clé/.b.HEIC.icloud": b"bplist"}
    with pytest.raises(ValueError, match="15 of the 20 files") as error:
        load(pictures(PLAIN) | bad)
    assert all(name in str(error.value) for name in [*bad, "still in iCloud"])


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ([*PLAIN, "a.jpg", "b.jpg"], "no class's folder: 'a.jpg', 'b.jpg'.*Move"),
        (["a.jpg", "b.jpg"], "Give each class a subfolder"),
        ([*PLAIN, "keys/"], "no images: 'keys'. Add"),
        ([*PLAIN, "keys/.DS_Store", "pens/"], "no images: .*'pens'"),
        (["mug/"], "has no images"),
        (["train/mug/1", "test/2"], "no class's folder: 'test/2'"),
        (["train/mug/1", "test/mug/2", "test/key/"], "no images: 'test/key'"),
        (["train/mug/1", "test/mug/2", "more/mug/3"], "others beside them: 'more'"),
        (["mug/train/1", "mug/test/2", "key/3"], "neither train/ nor test/: 'key/3'"),
    ],
)
def test_a_layout_that_cannot_be_used_says_what_to_do(load, names, words):
    with pytest.raises(ValueError, match=words):
        load(pictures(names))


def test_a_class_of_one_image_is_named_on_loading_and_on_splitting(load):
    with pytest.warns(UserWarning, match="only one image: 'pen'.*add more"):
        data = load(pictures([*PLAIN, "pen/1.png"]))
    for divide in evaluate.split, evaluate.folds:
        with pytest.raises(ValueError, match="'pen' has only one image"):
            divide(data)


def test_a_picture_in_two_classes_is_named(load):
    with pytest.warns(UserWarning, match="'clé/1.png' and 'mug/4.png'"):
        data = load(pictures(PLAIN) | {"mug/4.png": shade(0)})
    with pytest.raises(ValueError, match=r"'clé/1.png' and 'mug/4.png'"):
        evaluate.split(data)


def test_subfolders_and_copies_make_groups(load):
    names = ["a/1", "a/2", "a/x/1", "a/x/deep/2", "a/y/1", "b/1", "b/x/1", "b/x/2"]
    data = load(pictures(names) | {"a/y/copy of 2": shade(1)})
    assert data.groups.tolist() == [0, 1, 2, 2, 1, 1, 3, 4, 4]


def test_train_can_be_a_class(load):
    data = load(pictures(["bus/1", "bus/2", "train/1", "train/2"]))
    assert data.classes.tolist() == ["bus", "train"]


@pytest.mark.parametrize("layout", ["{part}/{label}/{n}", "set/{label}/{part}/{n}"])
@pytest.mark.parametrize("parts", [("train", "test"), ("Training", "Testing"), ("train", "valid")])
def test_a_ready_made_split_is_kept(load, layout, parts):
    sides = [
        [layout.format(part=part, label=label, n=n) for label in "ab" for n in range(count)]
        for part, count in zip(parts, (4, 2))
    ]
    data = load(pictures(sides[0] + sides[1]))
    train, test = evaluate.split(data, random_state=3)
    assert [image[0, 0] for image in [*train.images, *test.images]] == list(range(12))
    assert (train.labels.tolist(), test.labels.tolist()) == (list("aaaabbbb"), list("aabb"))
    few, same_test = evaluate.split(data, 1)
    assert few.labels.tolist() == ["a", "b"] and set(few.names) < set(train.names)
    assert same_test.names.tolist() == test.names.tolist()
    assert [len(half) for half in evaluate.split(train)] == [4, 4]
    with pytest.raises(ValueError, match="4 training images, not 5"):
        evaluate.split(data, 5)


def test_a_held_out_photograph_is_never_trained_on(load):
    contents = pictures(["test/a/1", "val/a/1", "train/a/1", "test/b/1", "train/b/1"])
    data = load(contents | {"train/a/2": shade(0), "train/a/3": shade(1)})
    with pytest.warns(UserWarning) as notes:
        train, test = evaluate.split(data)
    assert train.names.tolist() == ["train/a/1", "train/b/1"]
    assert test.names.tolist() == ["test/a/1", "test/b/1"]
    assert "'train/a/2', 'train/a/3'" in str(notes[0].message)
    assert "1 validation images" in str(notes[1].message)


def test_a_class_that_is_only_tested_is_named(load):
    data = load(pictures(["train/mug/1", "train/mug/2", "test/mugs/1", "test/mugs/2"]))
    with pytest.raises(ValueError, match="to train on: 'mugs'"):
        evaluate.split(data)


def test_links_are_followed_but_not_in_circles(tmp_path):
    root = write_folder(tmp_path / "set", pictures(PLAIN))
    (root / "mug").rename(tmp_path / "elsewhere")
    (root / "mug").symlink_to(tmp_path / "elsewhere")
    (root / "clé/again").symlink_to(root)
    assert_is_plain(datasets.from_folder(root))
    (root / "clé/gone.png").symlink_to(tmp_path / "gone")
    with pytest.raises(ValueError, match=r"'clé/gone\.png' cannot be opened"):
        datasets.from_folder(root)


@pytest.mark.parametrize(
    ("offset", "patch", "words"),
    [
        (8, b"\1", "needs a password"),
        (10, b"\x09", "compressed in a way"),
        (16, b"sum!", "'clé/1.png' is damaged inside the zip"),
        (24, (2 * 10**9).to_bytes(4, "little"), "2,000 MB.*limit.*500 MB"),
        (0, b"junk", "neither a folder nor a whole zip"),
    ],
)
def test_a_zip_that_cannot_be_used_says_why(tmp_path, offset, patch, words):
    path = write_zip(tmp_path / "a.zip", pictures(PLAIN))
    content = bytearray(path.read_bytes())
    start = content.index(b"PK\1\2") + offset  # In the first file's entry in the zip's index.
    content[start : start + len(patch)] = patch
    path.write_bytes(content)
    with pytest.raises(ValueError, match=words):
        datasets.from_folder(path)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        datasets.from_folder(tmp_path / "absent")


def test_a_photograph_sent_through_a_messaging_app_stays_with_its_original(tmp_path):
    folder = write_folder(tmp_path, {"pets/": b""}) / "pets"
    original = Image.fromarray(skimage.data.chelsea()).resize((2000, 1333))
    exif = Image.Exif()
    exif[274] = 6
    original.transpose(Image.Transpose.ROTATE_90).save(folder / "1.jpg", quality=95, exif=exif)
    original.resize((800, 533)).save(folder / "2.jpg", quality=50)
    original.resize((300, 200)).save(folder / "3.webp")
    original.crop((30, 20, 2000, 1333)).save(folder / "4 the next shot.jpg")
    original.paste("white", (900, 600, 940, 640))
    original.save(folder / "5 with a crumb.jpg")
    assert datasets.from_folder(tmp_path).groups.tolist() == [0, 0, 0, 1, 2]


@pytest.mark.parametrize("name", ["faces", "products", "objects"])
def test_similar_photographs_are_not_copies(name):
    assert find_copies(list(datasets.load(name).images)) == []


def test_one_shape_in_two_colours_of_equal_brightness_is_not_a_copy():
    red, green = np.full((2, 64, 64, 3), 255, np.uint8)
    red[16:48, 16:48], green[16:48, 16:48] = (196, 0, 0), (0, 100, 0)
    assert find_copies([red, green, red]) == [(0, 2)]


def test_the_notes_that_windows_attaches_to_downloads_are_ignored(tmp_path):
    notes = {f"mug/1.png{colon}Zone.Identifier": b"[ZoneTransfer]" for colon in (":", "\uf03a", "")}
    assert_is_plain(datasets.from_folder(write_zip(tmp_path / "a.zip", pictures(PLAIN) | notes)))


@pytest.mark.parametrize(
    "outer",
    [
        ("training_set", "test_set"),
        ("seg_train", "seg_test"),
        ("seg_train/seg_train", "seg_test/seg_test"),
        ("train", "dev"),
        ("TrainData", "TestData"),
        ("trainset", "testset"),
        ("train2017", "val2017"),
    ],
)
def test_a_split_is_known_by_its_other_names(load, outer):
    names = [f"{part}/{label}/1.png" for part in outer for label in ("key", "mug")]
    train, test = evaluate.split(load(pictures(names)))
    assert train.names.tolist() == names[:2] and test.names.tolist() == names[2:]
    assert train.labels.tolist() == test.labels.tolist() == ["key", "mug"]


def test_classes_may_have_train_and_test_in_their_names(load):
    classes = ["bullet_train", "mug", "test_tube"]
    data = load(pictures(f"{label}/{n}.png" for label in classes for n in (1, 2)))
    assert data.classes.tolist() == classes


def test_what_may_be_a_split_under_unknown_names_is_pointed_out(load):
    names = [f"{part}/{label}/1.png" for part in ("lernen", "prüfen") for label in ("key", "mug")]
    with pytest.warns(UserWarning, match="same subfolders: 'key', 'mug'"):
        load(pictures(names))


def test_a_copy_is_found_among_look_alikes():
    random = np.random.default_rng(0)
    scene = random.integers(100, 156, (32, 32))
    frames = list((scene + random.integers(-25, 25, (1000, 32, 32))).astype(np.uint8))
    copy = frames[7].copy()
    copy[::5, ::5] += 1
    assert find_copies([*frames, copy]) == [(7, 1000)]
