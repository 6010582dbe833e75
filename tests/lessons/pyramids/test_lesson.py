"""Lesson 17's widget against the kernel, and its tables against the measured ones."""

import re
from pathlib import Path

import nbformat
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from coursekit import set_kernels
from coursekit.lessons.pyramids.explore import pairs_by_level


@given(st.integers(0, 1000))
def test_the_pairs_drawn_give_the_kernels_score(seed):
    first, second = np.split(np.random.default_rng(seed).uniform(0, 16, (21, 2)), [9])
    pairs = pairs_by_level(first, second, 4)
    score = sum(len(each) / 2**level for level, each in enumerate(pairs))
    assert score == set_kernels.pyramid_match([first], [second], 16, 4, normalise=False)
    assert [len(set(rows)) for rows in np.vstack(pairs).T] == [9, 9]


def test_the_reproduced_figures_are_those_that_were_measured():
    root = Path(__file__).parents[3]
    measured = (root / "docs/papers.md").read_text(encoding="utf-8")
    lesson = nbformat.read(root / "notebooks/17_pyramids.ipynb", 4)
    rows = re.findall(r"(?m)^\|.*% ±.*\|$", "\n".join(cell.source for cell in lesson.cells))
    assert len(rows) >= 8
    assert [row for row in rows if row not in measured] == []
