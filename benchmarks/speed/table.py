"""Write outcomes as the rows of a Markdown table."""

from benchmarks.speed.harness import OURS, Job, Outcome, Timing

HEADER = "| Job | Ours | Peers, fastest first | Ratio | By the other clock |\n|---|---|---|---|---|"


def row(job: Job, outcome: Outcome, clock: str) -> str:
    """Give times and the ratio by `clock`, which is "wall" or "processor"."""
    [other_clock] = set(Timing._fields) - {clock}
    seconds = {name: getattr(timing, clock) for name, timing in outcome.timings.items()}
    peers = "; ".join(
        f"{name} {_duration(seconds[name])}"
        + (f" ({remark})" if (remark := outcome.remarks[name]) else "")
        for name in sorted(job.peers, key=seconds.__getitem__)
    )
    ratios = f"{_ratio(outcome, clock):.2f}× | {_ratio(outcome, other_clock):.2f}×"
    return f"| {job.title} | {_duration(seconds[OURS])} | {peers} | {ratios} |"


def _ratio(outcome: Outcome, clock: str) -> float:
    seconds = {name: getattr(timing, clock) for name, timing in outcome.timings.items()}
    ours = seconds.pop(OURS)
    return min(seconds.values()) / ours


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
