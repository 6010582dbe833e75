"""nbgrader and Dask can do the same work."""

import json

import pytest

from coursekit.grading.authoring.release import released
from coursekit.grading.batch import grade_class
from coursekit.grading.running.sandbox import Sandbox
from tests.grading import peers
from tests.grading.notebooks import CENTRE, NEAREST, ONE_MEAN, filled_in, write

ON_A_LOCAL_CLUSTER = """
import sys
from distributed import LocalCluster
from coursekit.cli import main

if __name__ == "__main__":
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        main([*sys.argv[1:], "--dask", cluster.scheduler_address], standalone_mode=False)
        print("Tasks:", cluster.scheduler.n_tasks)
"""


@pytest.fixture(autouse=True)
def _installed(unavailable):
    if not peers.APART.is_dir():
        unavailable(f"nbgrader and Dask are not in {peers.APART}. `make test` puts them there.")


def test_nbgrader_releases_a_master_and_gives_the_same_marks(master, tmp_path, rows_of):
    handout = json.loads(peers.release_with_nbgrader(master.path.parent, tmp_path).read_bytes())
    ours = released(master)
    for theirs, mine in zip(handout["cells"], ours["cells"], strict=True):
        assert "".join(theirs["source"]).strip() == "".join(mine["source"])

    partly = f"{CENTRE} if len(rows) > 1 else rows"
    book = filled_in(handout, centre=partly, nearest=NEAREST)
    write(tmp_path / "submitted/a/small/small.ipynb", book)
    grade_class(master.path.parent, tmp_path / "submitted", tmp_path / "out", Sandbox("none"))
    assert rows_of(tmp_path / "out/grades.csv")[0]["total"] == "6"
    assert peers.grade_with_nbgrader(master.path.parent, tmp_path) == [6]


def test_a_dask_cluster_grades_a_class(assignment, sandbox, submission, tmp_path, rows_of):
    write(tmp_path / "class/a.ipynb", submission())
    write(tmp_path / "class/b.ipynb", submission(centre=ONE_MEAN))
    (tmp_path / "local.py").write_text(ON_A_LOCAL_CLUSTER)
    said = peers.python("local.py", "grade", assignment, "class", "--out", "out", cwd=tmp_path)
    assert int(said.split("Tasks:")[1]) >= 2
    assert [row["score"] for row in rows_of(tmp_path / "out/grades.csv")] == ["7", "4"]
