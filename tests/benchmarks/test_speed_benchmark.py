from functools import partial

import pytest

from benchmarks.speed import harness, table
from benchmarks.speed.harness import OURS, Job, Outcome, Timing, close_to

pytestmark = pytest.mark.skipif("sys.platform == 'win32'", reason="It forks its processes.")


def job(peer):
    sides = partial(partial, max), {"other": partial(partial, peer)}
    return Job("Largest", lambda: (range(100_000),), *sides, close_to(0), rounds=1)


def test_every_side_is_timed():
    assert set(harness.run(job(max)).timings) == {OURS, "other"}


def test_a_peer_with_another_answer_stops_the_run():
    with pytest.raises(harness.Disagreement, match="Largest: other"):
        harness.run(job(min))


def test_the_ratio_follows_the_chosen_clock():
    outcome = Outcome({OURS: Timing(2, 0.5), "other": Timing(3, 1.5)}, {"other": None})
    assert table.row(job(max), outcome, "wall").endswith("1.50× | 3.00× |")
    assert table.row(job(max), outcome, "processor").endswith("3.00× | 1.50× |")
