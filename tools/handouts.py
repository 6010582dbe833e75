"""Write `handouts/` from the masters, for `coursekit start` to hand out: `make handouts`."""

import json
import shutil
from pathlib import Path

from coursekit.grading.authoring.master import read_master
from coursekit.grading.authoring.release import released

ROOT = Path(__file__).resolve().parents[1]


def write_handouts(folder: Path) -> None:
    for assignment in sorted({path.parent for path in ROOT.glob("assignments/*/*.ipynb")}):
        master, out = read_master(assignment), folder / assignment.name
        out.mkdir(parents=True)
        text = json.dumps(released(master), indent=1, ensure_ascii=False) + "\n"
        (out / master.path.name).write_bytes(text.encode())
        if master.data:
            shutil.copytree(master.data, out / "data")


if __name__ == "__main__":
    shutil.rmtree(ROOT / "handouts", ignore_errors=True)
    write_handouts(ROOT / "handouts")
