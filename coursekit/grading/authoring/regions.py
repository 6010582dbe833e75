"""Cut the solutions and the hidden cases out of a cell, by nbgrader's markers."""

import re

CODE_STUB = ["# YOUR CODE HERE", "raise NotImplementedError()"]
_MARKER = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_NEAR_MISS = re.compile(r"^\s*#+\s*(begin|end)[\s_-]*(sol|hidden|mark)", re.IGNORECASE)


def inside(source: str, region: str) -> str:
    """Return what `cut` would take out."""
    found = re.findall(rf"BEGIN {region}.*\n((?:.*\n)*?).*END {region}", source)
    return "".join(found).rstrip()


def cut(source: str, region: str, stub: list[str]) -> str:
    r"""Put `stub` in the place of each `region`. A marker of any other kind is an error.

    >>> cut("a\n### BEGIN SOLUTION\nb\n### END SOLUTION", "SOLUTION", ["..."])
    'a\n...'
    """
    kept, is_inside = [], False
    for line in source.split("\n"):
        if marker := _MARKER.search(line):
            if marker[2] != region:
                raise ValueError(f"`{marker[0]}` does not belong in a cell with this metadata.")
            if (marker[1] == "BEGIN") == is_inside:
                raise ValueError(f"`{marker[0]}` has no partner.")
            is_inside = not is_inside
            indent = line.removesuffix(line.lstrip())
            kept += [indent + each for each in stub if is_inside]
        elif _NEAR_MISS.match(line):
            raise ValueError(f"`{line.strip()}` looks like a misspelt marker.")
        elif not is_inside:
            kept.append(line)
    if is_inside:
        raise ValueError(f"`BEGIN {region}` has no partner.")
    return "\n".join(kept).rstrip()
