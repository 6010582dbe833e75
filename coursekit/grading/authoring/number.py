"""A question whose answer is one number, which the learner leaves in a variable."""

import math
import sys

from coursekit.exercises.core.feedback import Note, Verdict
from coursekit.grading.authoring.parts import NOT_A_NUMBER, NumberPart, as_number
from coursekit.grading.authoring.question import Question


class Number(Question):
    """A number that the learner works out, and leaves in the variable called `name`.

    Examples
    --------
    >>> half = 0.5
    >>> Number("half").verdict().message
    '`half` is 0.5. Only the grader will say whether that is right.'
    """

    def __init__(self, name: str) -> None:
        if not (isinstance(name, str) and name.isidentifier()):
            raise TypeError('Give the name of the variable in quotes, as in Number("best_k").')
        variables = sys._getframe(1).f_globals
        super().__init__(lambda: variables.get(name))
        self.name = name

    def expect(self, points: float, value: float, within: float) -> None:
        """Give `points` for a number that is at most `within` from `value`."""
        if not (math.isfinite(value) and within >= 0) or self.parts:
            raise ValueError("A Number expects one finite value, within 0 or more.")
        self.parts.append(NumberPart(float(value), points, within))

    def verdict(self) -> Verdict:
        """Say whether there is a number, but not whether it is the right one."""
        if (value := self.function()) is None:
            return Verdict("not tried", f"Give `{self.name}` a value, and run its cell.")
        if (number := as_number(value)) is None:
            return Verdict("wrong", NOT_A_NUMBER)
        said = f"`{self.name}` is {number:g}. Only the grader will say whether that is right."
        return Verdict("right", said)

    def _note(self) -> Note:
        verdict = self.verdict()
        return Note("Noted", [verdict.message]) if verdict.status == "right" else verdict.as_note()
