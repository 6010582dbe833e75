"""The command that repeats the papers: its short cut, its cache and its page."""

from collections import defaultdict
from dataclasses import replace
from string import Formatter
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import linalg
from sklearn.base import clone
from sklearn.metrics import balanced_accuracy_score

from benchmarks.papers import __main__ as command
from benchmarks.papers import eth80, scenes, sharing, yale
from benchmarks.papers.cache import Cache, package_code
from coursekit import datasets, evaluate, features, pipelines


@pytest.fixture(scope="module")
def tiny():
    """Enough classes and few enough pixels that any change of method changes some answers."""
    data = datasets.load("objects").subset(slice(None, None, 3))
    return replace(data, images=[image[::3, ::3] for image in data.images])


def test_sharing_descriptors_gives_the_pipelines_own_predictions(tiny):
    models = [
        pipelines.pixels(),
        pipelines.naive_bayes(20),
        pipelines.spatial_pyramid(20),
        pipelines.spatial_pyramid(20, C=0.1),
        pipelines.fisher_vector(2),
    ]
    everything = np.arange(len(tiny))
    halves = everything[::2], everything[1::2]
    runs = [(model, *order) for model in models for order in (halves, halves[::-1])]
    for (model, train, test), shared in zip(runs, sharing.predictions(runs, tiny), strict=True):
        train, test = tiny.subset(train), tiny.subset(test)
        assert (shared == clone(model).fit(train.images, train.labels).predict(test.images)).all()


def test_an_interrupted_run_resumes_with_the_splits_that_it_lacks(tiny, tmp_path):
    models, cache = {"pixels": pipelines.pixels()}, Cache(tmp_path, [], [tiny])
    cache["pixels", 1] = "finished before"
    expected = []
    for seed in range(7):
        train, test = evaluate.split(tiny, 2, seed)
        predicted = pipelines.pixels().fit(train.images, train.labels).predict(test.images)
        expected.append(balanced_accuracy_score(test.labels, predicted))
    expected[1] = "finished before"
    for _ in range(2):
        assert sharing.scores(models, tiny, Cache(tmp_path, [], [tiny]), 2, 7)["pixels"] == expected


def test_other_code_libraries_or_data_do_not_find_an_old_result(tiny, tmp_path, monkeypatch):
    code = tmp_path / "code.py"
    code.write_text("C = 1")
    Cache(tmp_path, [code], [tiny])["score"] = 0.5
    assert Cache(tmp_path, [code], [tiny]).get("score", lambda: 0) == 0.5
    for change in {"images": tiny.images[::-1]}, {"labels": tiny.labels[::-1]}:
        assert "score" not in Cache(tmp_path, [code], [replace(tiny, **change)])
    with monkeypatch.context() as patch:
        patch.setattr("benchmarks.papers.cache.version", lambda library: "99")
        assert "score" not in Cache(tmp_path, [code], [tiny])
    code.write_text("C = 2")
    assert "score" not in Cache(tmp_path, [code], [tiny])
    assert {"sift.py", "svm.py", "splits.py"} <= {file.name for file in package_code()}


def test_one_section_is_rewritten_in_its_place_and_the_others_stay(tiny, tmp_path, monkeypatch):
    def write(name, table):
        section = SimpleNamespace(
            load=lambda: [tiny], measure=lambda *_: defaultdict(lambda: table)
        )
        monkeypatch.setattr(command, "import_module", lambda name: section)
        options = ["--page", tmp_path / "page.md", "--cache", tmp_path]
        assert CliRunner().invoke(command.main, [name, *options]).exit_code == 0
        return (tmp_path / "page.md").read_text(encoding="utf-8")

    write("yale", "FACES")
    write("best", "OLD")
    page = write("best", "NEW")
    assert "OLD" not in page and page.index("NEW") < page.index("FACES")
    assert write("yale", "FACES") == page


def test_the_committed_page_has_the_words_of_its_templates():
    page = (command.ROOT / "docs" / "papers.md").read_text(encoding="utf-8")
    for name in "introduction", *command.SECTIONS:
        assert all(words in page for words, *_ in Formatter().parse(command.text(name)))


@pytest.mark.parametrize(("slope", "length"), [(0, 0), (0.005, 0.5), (0.02, 1)])
def test_a_weak_patch_keeps_a_short_descriptor(slope, length):
    found = scenes.papers_sift(np.tile(slope * np.arange(32), (24, 1)))
    assert np.allclose(np.linalg.norm(found.descriptors, axis=1), [length] * 6, atol=1e-4)


def test_an_object_left_out_has_no_say_in_the_choice_of_kernel():
    objects = np.arange(12).repeat(2)
    labels = objects // 6

    def matrix_that_misplaces(*misplaced):
        looks = labels ^ np.isin(objects, misplaced)
        return 1.0 * (looks[:, None] == looks)

    # Without object 0 the first matrix is flawless, so it is chosen, and gets object 0 wrong.
    matrices = [matrix_that_misplaces(0), matrix_that_misplaces(7)]
    scores = eth80.leave_one_object_out(matrices, labels, objects)
    assert np.flatnonzero(np.array(scores) == 0).tolist() == [0, 7]


def test_the_papers_fisherfaces_are_the_generalised_eigenvectors():
    rows, labels = np.random.default_rng(0).normal(size=(12, 30)), np.arange(12) % 3
    weights = features.PCA(9).fit_transform(rows)
    means = np.array([weights[labels == label].mean(axis=0) for label in labels])
    values, vectors = linalg.eig(means.T @ means, (weights - means).T @ (weights - means))
    expected = weights @ vectors[:, np.argsort(-values.real)[:2]].real
    assert np.allclose(abs(yale.PapersFisher().fit_transform(rows, labels)), abs(expected))
