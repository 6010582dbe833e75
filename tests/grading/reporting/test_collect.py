"""Folders and archives, as they come."""

import io
import json
import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v3

from coursekit.grading.errors import GradingError, Ungradable
from coursekit.grading.files import file_stem
from coursekit.grading.reporting.collect import Known, collect
from coursekit.grading.running.notebook import read_notebook
from tests.grading.notebooks import cell, zipped

BOOK = json.dumps({"cells": [cell("x = 1")]})


def status_of(submission):
    try:
        return submission.read().cells[0].source.replace("x = 1", "read")
    except Ungradable as error:
        return error.status


@pytest.fixture(params=["zip", "folder"])
def found(request, tmp_path):
    def make(files):
        if request.param == "zip":
            (tmp_path / "class").write_bytes(zipped(files))
        else:
            zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path / "class")
        return collect(tmp_path / "class")

    return make


def statuses(submissions):
    return {each.student: status_of(each) for each in submissions}


def test_lone_notebooks_and_folders(found):
    files = ["a.b.ipynb", "Zoe\u0308.IPYNB", "c.ipynb.json", "d/work/x.ipynb", "d/photo.png"]
    litter = [".DS_Store", "__MACOSX/._c.ipynb", "d/.ipynb_checkpoints/x-checkpoint.ipynb"]
    submissions = found(dict.fromkeys(files + litter, BOOK) | {"e.zip": zipped({"x.ipynb": BOOK})})
    assert statuses(submissions) == dict.fromkeys(["a.b", "c", "d", "e", "Zoë"], "read")
    assert {each.sender.late for each in submissions} == {None}


def test_canvas_names(found):
    names = [
        "doejane_101_9001_hw_1_2.ipynb",
        "roe_jr_LATE_102_9002_hw-1.ipynb",
        "poe_103_text.html",
    ]
    names += [
        "LATE_anon_aB3dE_9003_hw.ipynb",
        "doejane_104_9004_hw.ipynb",
        "doejane_104_9005_a.pdf",
    ]
    submissions = found(dict.fromkeys(names, BOOK))
    assert [(s.student, s.sender.lms_id, s.sender.late, status_of(s)) for s in submissions] == [
        ("anon_aB3dE", "anon_aB3dE", True, "read"),
        ("doejane_101", "101", False, "read"),
        ("doejane_104", "104", False, "read"),
        ("poe_103", "103", False, "no notebook"),
        ("roe_jr_102", "102", True, "read"),
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["lab_1_2_jane", "lab_1_2_john"],
        ["hw_1_20230145_a", "hw_1_20230146_b"],
        ["hw_1_20230145_a"],
        ["cs_101_20230145_a", "cs_101_20230146_b"],
        ["jane_1_2_lab", "john_1_2_lab"],
    ],
)
def test_names_that_only_look_like_canvas_are_left_whole(found, names):
    assert list(statuses(found({f"{name}.ipynb": BOOK for name in names}))) == names


@pytest.mark.parametrize(
    "ids",
    [
        {"doejo_101_9001_lab": "101", "roeal_102_9001_lab": "102"},
        {"kayai\u0307pek_106_9106_a": "106", "वर्मानीला_107_9107_a": "107", "ใจดี_108_9108_a": "108"},
        {"team_1_101_9001_lab": "101", "2_102_9002_lab": "102", "team3_103_9003_lab": "103"},
        {"team_1_LATE_101_9001_2_lab": "101", "team_2_102_9002_01_eigenfaces": "102"},
        {"doejo_101_9001_20230145_lab": "101", "roeal_7_9002_01_eigenfaces": "7"},
        {"late/doejo_LATE_101_9001_hw": "101"},
        {"late/doejo_LATE_101_9001_hw": "101", "roeal_102_9002_hw": "102"},
        {"late/Jo Doe_7_assignsubmission_file/hw": "7"},
    ],
)
def test_the_lmss_id_is_found(found, ids):
    submissions = found({f"{name}.ipynb": BOOK for name in ids})
    assert sorted(each.sender.lms_id for each in submissions) == sorted(ids.values())
    assert set(statuses(submissions).values()) == {"read"}


def test_what_the_lms_needs_for_feedback_is_kept(found):
    (canvas,) = found({"doejo_LATE_101_9001_hw.ipynb": BOOK, "doejo_LATE_101_9000_a.pdf": ""})
    assert (canvas.sender.prefix, canvas.sender.upload_id) == ("doejo_LATE_101_9001", "9001")


def test_one_students_folder_is_not_a_class(found):
    files = {"jo/hw.ipynb": BOOK, "jo/report.pdf": "%PDF", "jo/data.zip": ""}
    assert statuses(found(files)) == {"jo": "read"}


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["class_2024_101_9001_lab.ipynb"], ["class_2024_101"]),
        (["doejo_101_9001_a.ipynb", "doejo_101_9002_b.ipynb"], ["doejo_101"]),
        (["late/jo.ipynb"], ["jo"]),
        (["jo/hw.ipynb", "jo/old.ipynb"], ["jo"]),
    ],
)
def test_knowing_the_class_settles_what_can_be_read_in_two_ways(tmp_path, names, students):
    (tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(names, BOOK)))
    known = Known({"101"}, lambda name: name == "jo")
    assert [each.student for each in collect(tmp_path / "class.zip", known=known)] == students


def test_a_notebook_of_nbformat_3_is_read():
    cells = [v3.new_code_cell("x = 1\ny = 2"), v3.new_text_cell("markdown", "Because.")]
    stored = v3.writes_json(v3.new_notebook(worksheets=[v3.new_worksheet(cells=cells)]))
    read = [(each.kind, each.source) for each in read_notebook(stored.encode()).cells]
    assert read == [("code", "x = 1\ny = 2"), ("markdown", "Because.")]


def test_moodle_names(found):
    names = [
        "Zoë Doe_7_assignsubmission_file/hw.ipynb",
        "Zoë Doe_7_assignsubmission_onlinetext/onlinetext.html",
        "Zoë Doe_8_assignsubmission_file_/hw.ipynb",
        "J O'Roe_9_assignsubmission_file_hw_1_2_a.ipynb",
        ". Sari_10_assignsubmission_file/hw.ipynb",
        "__MACOSX/._Zoë Doe_7_assignsubmission_file",
    ]
    students = [". Sari_10", "J O'Roe_9", "Zoë Doe_7", "Zoë Doe_8"]
    assert statuses(found(dict.fromkeys(names, BOOK))) == dict.fromkeys(students, "read")


def test_each_bad_file_gets_a_status_of_its_own(found, monkeypatch):
    monkeypatch.setattr("coursekit.grading.reporting.collect.MOST_BYTES", 100_000)
    cases = {
        "a.ipynb": (BOOK, "read"),
        "b.ipynb": ("<html>", "not a notebook"),
        "c.ipynb": ("[" * 50_000, "not a notebook"),
        "d.ipynb": ('{"cells": [3]}', "not a notebook"),
        "e.ipynb": ("", "empty"),
        "f.pdf": ("%PDF", "no notebook"),
        "g/1.ipynb": (BOOK, "several notebooks"),
        "g/2.ipynb": (BOOK, "several notebooks"),
        "h.zip": (zipped({"../../x.ipynb": BOOK}), "unsafe archive"),
        "i.zip": (zipped({"x.ipynb": BOOK, "padding": " " * 200_000}), "too large"),
        "j.ipynb": (BOOK + " " * 200_000, "too large"),
        "k.zip": ("PK", "damaged file"),
        "l.zip": (zipped({"x.zip": zipped({"x.ipynb": BOOK})}), "no notebook"),
    }
    got = statuses(found({name: content for name, (content, _) in cases.items()}))
    assert got == {name[0]: status for name, (_, status) in cases.items()}


def test_a_name_that_leads_out_of_the_class_zip_spoils_nobody(tmp_path):
    names = ["class/a.ipynb", "class/b.ipynb", "../a.ipynb", "/b.ipynb"]
    (tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(names, BOOK)))
    assert statuses(collect(tmp_path / "class.zip")) == {
        "a": "read",
        "b": "read",
        "../a.ipynb": "unsafe archive",
        "/b.ipynb": "unsafe archive",
    }
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


def test_a_zip_that_understates_its_size_is_not_unpacked(tmp_path):
    content = zipped({"a.ipynb": BOOK + " " * 1_000_000})
    true_size = struct.pack("<I", len(BOOK) + 1_000_000)
    (tmp_path / "class.zip").write_bytes(content.replace(true_size, struct.pack("<I", 500)))
    assert statuses(collect(tmp_path / "class.zip")) == {"a": "damaged file"}


def test_utf8_names_without_their_flag(tmp_path):
    content = zipped({"zo??.ipynb": BOOK}).replace(b"zo??", "zoë".encode())
    (tmp_path / "class.zip").write_bytes(content)
    assert list(statuses(collect(tmp_path / "class.zip"))) == ["zoë"]


def test_a_link_to_the_master_is_not_followed(tmp_path, master):
    (tmp_path / "a.ipynb").symlink_to(master.path)
    (tmp_path / "b").symlink_to(master.path.parent)
    assert statuses(collect(tmp_path)) == {"a": "unsafe file", "b": "no notebook"}


def test_a_broken_download_stops_with_the_cause(tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped({"a.ipynb": BOOK})[:-30])
    with pytest.raises(GradingError, match="cut short"):
        collect(tmp_path / "class.zip")


keys = st.sampled_from(["cells", "source", "cell_type", "metadata", "nbgrader", "id", "coursekit"])
any_json = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner),
)


@given(any_json | st.fixed_dictionaries({"cells": st.lists(st.dictionaries(keys, any_json))}))
def test_any_json_is_read_or_given_a_status(data):
    try:
        assert read_notebook(json.dumps(data).encode()).cells
    except Ungradable as error:
        assert error.status in ("empty", "not a notebook")


@given(st.text(min_size=1))
def test_a_students_files_are_safely_named_and_their_own(student):
    stem = file_stem(student)
    assert not set(stem) & set("/\\.:\0 ") and 0 < len(stem.encode()) < 230
    assert student == student.swapcase() or stem.lower() != file_stem(student.swapcase()).lower()
