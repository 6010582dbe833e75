import pytest

from coursekit import locations


@pytest.fixture
def originals(tmp_path, monkeypatch):
    """An empty folder that stands for the course's own notebooks."""
    monkeypatch.setattr(locations, "NOTEBOOKS", tmp_path / "repository" / "notebooks")
    locations.NOTEBOOKS.mkdir(parents=True)
    return locations.NOTEBOOKS


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mes études" / "cours [1]"
