"""Fair splits, and the scoreboard that runs through the course."""

from coursekit.evaluate.board import scoreboard, scoreboard_row, stored_rows
from coursekit.evaluate.conclusions import conclusion
from coursekit.evaluate.detection import hits, precision_recall
from coursekit.evaluate.splits import folds, split
from coursekit.evaluate.trials import PRODUCT_CHALLENGES, training_views, trial_views

__all__ = [
    "PRODUCT_CHALLENGES",
    "conclusion",
    "folds",
    "hits",
    "precision_recall",
    "scoreboard",
    "scoreboard_row",
    "split",
    "stored_rows",
    "training_views",
    "trial_views",
]
