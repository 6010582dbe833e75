"""The public benchmarks, as small archives of the published layouts, served on loopback."""

import gzip
import hashlib
import io
import os
import socket
import stat
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from coursekit import cli, datasets, evaluate, locations
from coursekit.datasets import downloads
from coursekit.datasets.public import PUBLIC_SETS


def picture(seed, form="png", size=(12, 12), colour=True):
    pixels = np.random.default_rng(seed).integers(0, 256, (*size, 3), np.uint8)
    return encode(pixels if colour else pixels[..., 0], form)


def encode(pixels, form="png"):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, form)
    return file.getvalue()


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return archive.getvalue()


def tarred(files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as opened:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o600
            opened.addfile(member, io.BytesIO(content))
    return archive.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


SOFT_MASK = np.tile(np.repeat(np.uint8([0, 90, 170, 255]), 3), (12, 1))
ETH = {}
for i, thing in enumerate(["apple1", "apple10", "cup1", "cup2"]):
    for j, view in enumerate(["000-000", "090-045"]):
        ETH[f"eth80-cropped256/{thing}/{thing}-{view}.png"] = picture([i, j])
        ETH[f"eth80-cropped256/{thing}/maps/{thing}-{view}-map.png"] = encode(SOFT_MASK)
CALTECH = {
    "101_ObjectCategories/BACKGROUND_Google/image_0001.jpg": picture(0, "jpeg"),
    "101_ObjectCategories/BACKGROUND_Google/tmp": b"",
    "101_ObjectCategories/accordion/image_0001.jpg": picture(1, "jpeg", (150, 300)),
    "101_ObjectCategories/accordion/image_0002.jpg": picture(2, "jpeg"),
    "101_ObjectCategories/car_side/image_0001.jpg": picture(3, "jpeg", colour=False),
    "101_ObjectCategories/car_side/image_0002.jpg": picture(4, "jpeg", colour=False),
}
CALTECH_ZIP = {
    "caltech-101/101_ObjectCategories.tar.gz": gzip.compress(tarred(CALTECH)),
    "caltech-101/Annotations.tar": tarred({"Annotations/accordion/annotation_0001.mat": b"0"}),
    "__MACOSX/caltech-101/._101_ObjectCategories.tar.gz": b"resource fork",
}
COIL = {
    f"coil-100/obj{thing}__{angle}.png": picture([thing, angle])
    for thing in (1, 100)
    for angle in (0, 5, 10, 100)
} | {"coil-100/convertGroupppm2png.pl": b"#!", "coil-100/convertGroupppm2png.pl~": b"#!"}
KTH = {
    f"KTH_TIPS/{material}/0{i}-scale_1_im_{j}_grey.png": picture([i, j], "png", (9 + j, 12), False)
    for i, material in enumerate(["cork", "orange_peel"])
    for j in (1, 2)
}
SCENES = {
    "bedroom/image_0001.jpg": picture(0, "jpeg", colour=False),
    "bedroom/image_0002.jpg": picture(0, "jpeg", colour=False),
    "bedroom/image_0003.jpg": picture(1, "jpeg"),
    "bedroom/Thumbs.db": b"thumbnails",
    "store/image_0001.jpg": picture(0, "jpeg", colour=False),
    "store/image_0002.jpg": picture(2, "jpeg", (9, 12), colour=False),
}
YALE = {
    "yalefaces/Readme.txt": b"The Yale Face Database",
    "yalefaces/subject01.gif": picture(0, "gif", colour=False),
    "yalefaces/subject01.glasses": picture(1, "gif", colour=False),
    "yalefaces/subject01.glasses.gif": picture(1, "gif", colour=False),
    "yalefaces/subject02.centerlight": picture(2, "gif", colour=False),
    "yalefaces/subject02.noglasses": picture(3, "gif", colour=False),
    "yalefaces/subject02.normal": picture(3, "gif", colour=False),
    "__MACOSX/yalefaces/._subject02.sad": b"resource fork",
}
ARCHIVES = {
    "caltech101": (zipped(CALTECH_ZIP), ["accordion"] * 2 + ["car_side"] * 2),
    "coil100": (zipped(COIL), ["obj1"] * 4 + ["obj100"] * 4),
    "eth80": (gzip.compress(tarred(ETH)), ["apple"] * 4 + ["cup"] * 4),
    "kth_tips": (tarred(KTH), ["cork"] * 2 + ["orange_peel"] * 2),
    "scenes15": (zipped(SCENES), ["bedroom"] * 3 + ["store"] * 2),
    "yale": (zipped(YALE), ["subject01"] * 2 + ["subject02"] * 3),
}
each_download = pytest.mark.parametrize("name", sorted(set(ARCHIVES) - {"yale"}))


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        whole = ARCHIVES[self.path[1:]][0]
        body = self.server.spoil(whole)
        self.send_response(self.server.status)
        if self.server.gives_length:
            self.send_header("Content-Length", str(len(whole)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    server.requests, server.status, server.spoil, server.gives_length = 0, 200, bytes, True
    for name, (archive, labels) in ARCHIVES.items():
        source = replace(PUBLIC_SETS[name], n_images=len(labels))
        if source.hash:
            algorithm = source.hash.split(":")[0]
            digest = hashlib.new(algorithm, archive).hexdigest()
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            source = replace(source, url=url, hash=f"{algorithm}:{digest}")
        monkeypatch.setitem(PUBLIC_SETS, name, source)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("COURSEKIT_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(locations, "own_downloads", lambda: tmp_path / "own")
    threading.Thread(target=server.serve_forever, args=[0.005]).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def assert_whole(name):
    loaded = datasets.load(name)
    assert loaded.labels.tolist() == ARCHIVES[name][1]
    assert loaded.title == PUBLIC_SETS[name].title
    return loaded


def test_no_other_test_has_an_address_to_download_from(monkeypatch):
    monkeypatch.undo()
    assert {source.url for source in PUBLIC_SETS.values()} == {None}


@each_download
def test_a_set_is_downloaded_once_and_shows_its_terms(name, server, capsys, data):
    assert_whole(name)
    assert PUBLIC_SETS[name].credit in capsys.readouterr().out
    again = assert_whole(name)
    assert (server.requests, capsys.readouterr().out) == (1, "")
    assert PUBLIC_SETS[name].credit[:20] in again._repr_html_()
    assert [path.name for path in (data / name).iterdir()] == ["unpacked"]
    train, test = evaluate.split(again)
    assert set(train.classes) == set(test.classes) == set(again.classes)


def test_eth80_has_thresholded_masks_and_a_group_for_each_object():
    eth = datasets.load("eth80")
    assert eth.groups.tolist() == [0, 0, 1, 1, 2, 2, 3, 3]
    assert eth.details["azimuth"].tolist() == [0, 45] * 4
    assert np.array_equal(eth.masks, [SOFT_MASK > 127] * 8)
    assert np.array_equal(eth.images, [Image.open(io.BytesIO(ETH[name])) for name in eth.names])
    small = datasets.load("eth80", longest_side=6)
    assert (small.images.shape, small.masks.shape) == ((8, 6, 6, 3), (8, 6, 6))


def test_coil_goes_round_each_object_in_order():
    assert datasets.load("coil100").details["azimuth"].tolist() == [0, 5, 10, 100] * 2


def test_the_views_of_a_round_object_can_still_be_split(data):
    ramp = np.tile(np.arange(0, 240, 5, np.uint8), (48, 1))
    write(data / "coil100", {f"obj1__{5 * turn}.png": encode(ramp + turn) for turn in range(4)})
    assert len(set(datasets.load("coil100").groups)) == 4


def test_caltech_is_reduced_unless_asked_otherwise():
    assert datasets.load("caltech101").images[0].shape == (100, 200, 3)
    assert datasets.load("caltech101", longest_side=300).images[0].shape == (150, 300, 3)


def test_scenes_are_grey_and_copies_within_a_class_share_a_group():
    scenes = datasets.load("scenes15")
    assert {(image.ndim, image.dtype.name) for image in scenes.images} == {(2, "uint8")}
    assert scenes.groups[0] == scenes.groups[1] and len(set(scenes.groups)) == 4


@pytest.mark.parametrize(
    "files",
    [
        {"yalefaces.zip": zipped(YALE)},
        {"archive (1).zip": zipped(YALE | {f"data/{Path(k).name}": v for k, v in YALE.items()})},
        {"yalefaces.tar": tarred(YALE)},
        YALE,
    ],
)
def test_yale_is_asked_for_then_read_as_people_get_it(files, data, server):
    with pytest.raises(OSError, match=r"yalefaces\.zip") as caught:
        datasets.load("yale")
    assert str(data / "yale") in str(caught.value) and server.requests == 0
    write(data / "yale", files)
    yale = assert_whole("yale")
    assert yale.images.shape == (5, 12, 12)
    assert yale.details["condition"][:3].tolist() == ["centerlight", "glasses", "centerlight"]
    assert yale.groups[3] == yale.groups[4] and len(set(yale.groups)) == 4


def test_yale_b_gives_each_lamps_place(data):
    names = ["A+000E+00", "A-110E+65", "A+035E-20", "_Ambient"]
    files = {
        f"CroppedYale/yaleB01/yaleB01_P00{name}.pgm": picture(seed, "ppm", colour=False)
        for seed, name in enumerate(names)
    }
    write(data / "yale_b", files)
    details = datasets.load("yale_b").details
    assert list(zip(details["azimuth"], details["elevation"])) == [(-110, 65), (0, 0), (35, -20)]


@each_download
@pytest.mark.parametrize("trouble", ["offline", "dead link"])
def test_the_file_that_the_message_asks_for_works(name, trouble, server, data, monkeypatch):
    server.status = 404
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if trouble == "offline":
            url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
            monkeypatch.setitem(PUBLIC_SETS, name, replace(PUBLIC_SETS[name], url=url))
        with pytest.raises(OSError, match="reached" if trouble == "offline" else "404") as caught:
            datasets.load(name)
        source = PUBLIC_SETS[name]
        for words in source.url, source.archive, str(data / name):
            assert words in str(caught.value)
        (data / name / source.archive).write_bytes(ARCHIVES[name][0])
        assert_whole(name)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("coil100", {"coil-100 (1).zip": ARCHIVES["coil100"][0]}),
        ("coil100", {"a.zip": ARCHIVES["coil100"][0][:99], "b.ZIP": ARCHIVES["coil100"][0]}),
        ("coil100", COIL),
        ("coil100", COIL | {f"again/{name}": content for name, content in COIL.items()}),
        ("coil100", dict([*COIL.items()][:3]) | {"coil-100.zip": ARCHIVES["coil100"][0]}),
        ("caltech101", CALTECH_ZIP),
        ("caltech101", {"101_ObjectCategories.tar": tarred(CALTECH)}),
        ("caltech101", CALTECH),
        ("eth80", {"eth80-cropped256.tar": tarred(ETH)}),
        ("eth80", {"eth80-cropped256.tar.gz": ARCHIVES["eth80"][0]}),
        ("scenes15", {f"scene_categories/{name}": content for name, content in SCENES.items()}),
    ],
)
def test_what_a_browser_renamed_or_unpacked_works(name, files, data, server):
    write(data / name, files)
    assert_whole(name)
    assert server.requests == 0


def test_a_part_is_used_as_it_is_and_says_so(data, server):
    write(data / "coil100", dict([*COIL.items()][:3]))
    assert "3 of its 8" in repr(datasets.load("coil100"))
    assert server.requests == 0


def test_an_unreadable_image_is_named(data):
    write(data / "coil100", COIL | {"coil-100/obj1__5.png": b""})
    with pytest.raises(ValueError, match=r"obj1__5\.png"):
        datasets.load("coil100")


@each_download
@pytest.mark.parametrize(
    ("spoil", "gives_length"),
    [
        (lambda whole: whole[: len(whole) // 2], True),
        (lambda whole: whole[: len(whole) // 2], False),
        (lambda whole: whole[:-1] + b"!", True),
        (lambda whole: b"<html>Sign in to use this network</html>", False),
    ],
)
def test_a_bad_download_leaves_nothing(name, spoil, gives_length, server, data):
    server.spoil, server.gives_length = spoil, gives_length
    with pytest.raises(OSError, match="The download failed"):
        datasets.load(name)
    assert list((data / name).iterdir()) == []
    server.spoil = bytes
    assert_whole(name)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 31), st.sampled_from([0, 100]))
def test_a_tar_with_no_hash_to_check_is_refused_wherever_it_was_cut(data, server, blocks, extra):
    server.status = 404
    assert len(tarred(ETH).rstrip(b"\0")) > 31 * 512
    write(data / "eth80", {"eth80-cropped256.tar": tarred(ETH)[: blocks * 512 + extra]})
    with pytest.raises(OSError, match=r"eth80-cropped256\.tar cannot be used"):
        datasets.load("eth80")


def test_a_damaged_gzip_with_no_hash_to_check_is_refused(data):
    packed = bytearray(gzip.compress(tarred(YALE), compresslevel=0))
    packed[packed.index(b"GIF87a") + 30] ^= 1
    write(data / "yale", {"yalefaces.tar.gz": packed})
    with pytest.raises(OSError, match="damaged or incomplete"):
        datasets.load("yale")


def test_a_damaged_file_put_there_by_hand_is_named_and_kept(data, server):
    write(data / "kth_tips", {"kth_tips_grey_200x200.tar": tarred(KTH)[:-1] + b"!"})
    server.status = 503
    with pytest.raises(OSError, match=r"200x200\.tar cannot be used: its hash"):
        datasets.load("kth_tips")
    server.status = 200
    assert_whole("kth_tips")
    assert (data / "kth_tips" / "kth_tips_grey_200x200.tar").exists()


def test_an_archive_cannot_write_outside_its_folder(data):
    write(data / "yale", {"yalefaces.tar": tarred(YALE | {"../../../stray": b""})})
    with pytest.raises(OSError, match="outside its folder"):
        datasets.load("yale")
    assert list(data.rglob("stray")) == []


def test_a_kernel_that_dies_while_unpacking_leaves_nothing_that_counts(data):
    write(data / "yale", {"yalefaces.zip": zipped(YALE)})
    dies_halfway = """
import os, sys
from coursekit import datasets
sys.addaudithook(lambda event, given: event == "open" and "02.no" in str(given[0]) and os._exit(9))
datasets.load("yale")"""
    assert subprocess.run([sys.executable, "-c", dies_halfway]).returncode == 9
    [attempt] = (data / "yale").glob(".attempt-*")
    assert list(attempt.rglob("subject01.gif"))
    os.utime(attempt, (0, 0))
    assert_whole("yale")
    assert not attempt.exists()


def test_several_fetching_at_once_all_get_the_whole_set(server, data):
    together = threading.Barrier(4, timeout=60)
    server.spoil = lambda whole: (together.wait(), whole)[1]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(assert_whole, ["eth80"] * 4))
    assert [path.name for path in (data / "eth80").iterdir()] == ["unpacked"]


def test_losing_a_race_to_a_user_with_private_files_gives_a_copy_of_ones_own(
    server, data, tmp_path, monkeypatch
):
    theirs = data / "eth80" / "unpacked"
    server.spoil = lambda whole: (write(theirs, {"unseen": b""}), whole)[1]
    monkeypatch.setattr(os, "access", lambda path, mode: path != theirs)
    assert downloads.fetch("eth80").is_relative_to(tmp_path / "own")
    assert_whole("eth80")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no umask")
def test_other_users_can_read_what_one_has_fetched(data):
    before = os.umask(0o022)
    try:
        datasets.load("eth80")
    finally:
        os.umask(before)
    assert all(path.stat().st_mode & stat.S_IROTH for path in data.rglob("*"))


def test_beside_a_read_only_folder_a_learner_uses_their_own(data, tmp_path, server, monkeypatch):
    write(data, {f"coil100/{name}": content for name, content in COIL.items()})
    write(data, {"yale/yalefaces.zip": zipped(YALE)})
    before = sorted(data.rglob("*"))
    make_folder = Path.mkdir

    def refuse(path, *arguments, **options):  # Permissions would not stop a test run by root.
        if path.is_relative_to(data):
            raise PermissionError(path)
        make_folder(path, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", refuse)
    for name in ["coil100", "yale", "eth80"] * 2:
        assert_whole(name)
    assert sorted(path.name for path in (tmp_path / "own").iterdir()) == ["eth80", "yale"]
    assert sorted(data.rglob("*")) == before and server.requests == 1


def test_without_the_variable_downloads_go_to_the_users_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("COURSEKIT_DATA")
    assert downloads.fetch("coil100").is_relative_to(tmp_path / "own")


@pytest.mark.parametrize("per_class", [1, 3, 9])
def test_per_class_takes_the_same_part_every_time(per_class):
    whole = datasets.load("eth80")
    part = datasets.load("eth80", per_class=per_class)
    assert np.unique(part.labels, return_counts=True)[1].tolist() == [min(per_class, 4)] * 2
    assert np.array_equal(part.images, whole.images[np.isin(whole.names, part.names)])
    assert np.array_equal(part.names, datasets.load("eth80", per_class=per_class).names)


@pytest.mark.parametrize(
    ("name", "options"),
    [("eth80", {"per_class": 0}), ("eth80", {"longest_side": 2.5}), ("faces", {"per_class": 2})],
)
def test_a_bad_option_is_refused_before_any_download(name, options, server):
    with pytest.raises(ValueError, match=next(iter(options))):
        datasets.load(name, **options)
    assert server.requests == 0


def test_the_fetch_command_goes_on_past_a_set_that_it_cannot_get(data):
    result = CliRunner().invoke(cli.main, ["fetch", "yale", "coil100"])
    assert result.exit_code == 1
    assert "yalefaces.zip" in result.output and f"coil100 is in {data}" in result.output
    assert CliRunner().invoke(cli.main, ["fetch", "coil100"]).exit_code == 0
    assert "caltech101" in CliRunner().invoke(cli.main, ["fetch", "caltech"]).output
