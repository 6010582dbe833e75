"""Deal the submissions out among the markers. Late work never moves what was dealt before."""

from collections.abc import Sequence

from coursekit.grading.errors import GradingError
from coursekit.grading.files import digest
from coursekit.grading.reporting.folder import ClassRecord
from coursekit.grading.reporting.records import Record


def name_markers(kept: ClassRecord, markers: str) -> None:
    """Start the deal afresh, if these are other markers than before."""
    names = [] if markers == "none" else [name.strip() for name in markers.split(",")]
    if not all(names) or len(set(map(str.casefold, names))) < len(names):
        raise GradingError("--markers needs different names, with commas between, as in ada,bo.")
    if set(names) != set(kept.shares):
        kept.shares = {name: [] for name in names}


def deal(kept: ClassRecord, records: Sequence[Record]) -> None:
    """Give each new submission to the marker with the fewest, or to all for the overlap."""
    shares = list(kept.shares.values())
    if not shares:
        return
    shuffled = sorted(to_mark(records), key=lambda record: digest(record.who.names[0]))
    holders = [[share for share in shares if _has(share, record)] for record in shuffled]
    n_common = sum(len(each) == len(shares) for each in holders)
    for record, holding in zip(shuffled, holders):
        if n_common < kept.overlap and len(holding) < len(shares):
            n_common += 1
            for share in shares:
                share += [] if _has(share, record) else [record.student]
        elif not holding:
            min(shares, key=len).append(record.student)


def to_mark(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.answers and not record.lead]


def share_of(marker: str, kept: ClassRecord, records: Sequence[Record]) -> list[Record]:
    return [record for record in to_mark(records) if _has(kept.shares[marker], record)]


def _has(share: list[str], record: Record) -> bool:
    return any(name in share for name in record.who.names)
