"""Join the learner's changes to a cell with the course's own."""

from difflib import SequenceMatcher

from coursekit.cli.updates.record import hash_lines

Change = tuple[int, int, tuple[str, ...]]


def merge_lines(original: list[str], learners: str, courses: str) -> str | None:
    """Return the text with both sets of changes, or None if they touch the same line.

    `original` is the hashes of the lines that both began from.

    >>> merge_lines(hash_lines("a\\nb"), learners="a\\nb\\nmine", courses="A\\nb")
    'A\\nb\\nmine'
    """
    if hash_lines(courses) == original:
        return learners
    unchanged = dict(zip(hash_lines(courses), courses.split("\n")))
    merged: list[str] = []
    done = 0
    for start, end, lines in sorted(_changes(original, learners) | _changes(original, courses)):
        if start < done:
            return None
        merged += [*(unchanged.get(each, "") for each in original[done:start]), *lines]
        done = end
    return "\n".join(merged + [unchanged.get(each, "") for each in original[done:]])


def _changes(original: list[str], text: str) -> set[Change]:
    """Return each stretch of `original` that `text` replaces, with the lines that replace it."""
    lines = text.split("\n")
    steps = SequenceMatcher(None, original, hash_lines(text), autojunk=False).get_opcodes()
    return {
        (start, end, tuple(lines[first:last]))
        for kind, start, end, first, last in steps
        if kind != "equal"
    }
