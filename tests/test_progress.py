import pytest
from tqdm import tqdm

from coursekit import progress as module
from coursekit.progress import progress


@pytest.fixture(autouse=True)
def bars_at_once(monkeypatch):
    def bar(items, **options):
        return tqdm(items, **options | {"delay": 0, "disable": False})

    monkeypatch.setattr(module, "tqdm", bar)


def test_nested_loops_share_one_line(capsys):
    pairs = [(i, j) for i in progress(range(2), "Outer") for j in progress("ab", "Inner")]
    assert pairs == [(0, "a"), (0, "b"), (1, "a"), (1, "b")]
    shown = "".join(capsys.readouterr())
    assert "Outer" in shown
    assert "Inner" not in shown and "\n" not in shown


def test_a_loop_that_fails_gives_the_bar_back(capsys):
    with pytest.raises(ZeroDivisionError):
        [1 / i for i in progress(range(2), "First")]
    list(progress(range(2), "Second"))
    assert "Second" in "".join(capsys.readouterr())
