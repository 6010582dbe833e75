"""Graded assignments. A notebook needs the two names here; `coursekit grade` uses the rest."""

from coursekit.grading.authoring.question import Question
from coursekit.grading.running.ready import ready_to_hand_in

__all__ = ["Question", "ready_to_hand_in"]
