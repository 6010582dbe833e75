"""Say what a master's cell is in its first line, with no JSON to edit."""

import re
from typing import Any

_KINDS = "answer|test|written|figure|code|task"
_HEADER = re.compile(
    rf"#+ *GRADE +(?P<kind>{_KINDS}) +(?P<name>[^\s,]+)(?:,? +(?P<points>\d*\.?\d+) points?)?"
)
# A header that went unnoticed would hand out a rubric as ordinary text.
_NEAR_MISS = re.compile(
    rf"^\s*(#+\s*GRADE\b|(?i:#*\s*grade\W+({_KINDS})\s+[\w-]+\W*(\d.*)?$))", re.MULTILINE
)


def take_header(
    source: str, cell_type: str, metadata: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    r"""Return a cell's text without its header, and the metadata that the header stands for.

    >>> text, metadata = take_header("### GRADE written why, 2 points\nRubric", "markdown", {})
    >>> text, metadata["nbgrader"]["grade_id"], metadata["nbgrader"]["points"]
    ('Rubric', 'why', 2.0)
    """
    first, _, rest = source.lstrip().partition("\n")
    header = _HEADER.fullmatch(first.strip())
    if _NEAR_MISS.search(rest if header else source):
        raise ValueError(
            "a header is the cell's first line, as in `### GRADE written why, 2 points`. "
            f"Its kind is one of {_KINDS.replace('|', ', ')}."
        )
    if not header:
        return source, metadata
    kind = header["kind"]
    if kind != "task" and cell_type != (needed := "markdown" if kind == "written" else "code"):
        raise ValueError(f"`GRADE {kind}` belongs in a {needed} cell.")
    if (kind == "answer") == bool(header["points"]):
        raise ValueError("every header but an answer's ends with its points, as in `, 2 points`.")
    about = {
        "schema_version": 3,
        "grade_id": header["name"],
        "solution": kind not in ("test", "task"),
        "grade": kind not in ("answer", "task"),
        "locked": kind in ("test", "task"),
        "task": kind == "task",
    }
    if header["points"]:
        about["points"] = float(header["points"])
    return rest.lstrip("\n"), {"nbgrader": about, "tags": ["figure"] if kind == "figure" else []}
