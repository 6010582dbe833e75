"""Recompute the stored scoreboard: `python -m tools.scoreboard [ROW ...]`, by default all rows."""

import json
import sys
import time

from coursekit.evaluate.board import RECOGNISERS, STORED_ROWS, scoreboard_row, stored_rows


def main(names: list[str]) -> None:
    fresh = {}
    for name in names or RECOGNISERS:
        started = time.process_time()
        row = scoreboard_row(RECOGNISERS[name]())
        fresh[name] = {challenge: round(score, 4) for challenge, score in row.items()}
        print(
            name,
            fresh[name],
            f"{time.process_time() - started:.0f} s of processor time",
            flush=True,
        )
    rows = (stored_rows() if names else {}) | fresh
    ordered = {name: rows[name] for name in RECOGNISERS if name in rows}
    STORED_ROWS.write_text(json.dumps(ordered, indent=2) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
