"""What the website holds, and in what order. Paths are from the repository's root."""

from coursekit.lessons import LESSONS

HOME = "README.md"
ASSIGNMENTS = "assignments/index.md"
CREDITS = "data/index.md"
REFERENCE = "api/index.md"

CONTENTS = {
    "For learners": [
        "docs/install.md",
        "docs/other-editors.md",
        "docs/your-images.md",
        "docs/glossary.md",
        "notebooks/refresher.ipynb",
        "notebooks/review.ipynb",
    ],
    "Lessons": [f"notebooks/{each.file_name}" for each in LESSONS if each.is_core],
    "Going further": [f"notebooks/{each.file_name}" for each in LESSONS if not each.is_core],
    "For teachers": [
        "docs/teaching.md",
        ASSIGNMENTS,
        "docs/grading.md",
        "docs/marking.md",
        "docs/writing-assignments.md",
        "docs/copies.md",
        "docs/exams.md",
        "docs/project.md",
        "docs/own-edition.md",
        "docs/shared-lab.md",
        "docs/website.md",
    ],
    "Reference": [
        "docs/package.md",
        REFERENCE,
        "docs/data.md",
        CREDITS,
        "docs/papers.md",
        "docs/accuracy.md",
        "docs/speed.md",
        "CONTRIBUTING.md",
        "CHANGELOG.md",
    ],
}

MODULES = [
    "images",
    "datasets",
    "challenges",
    "distances",
    "kernels",
    "set_kernels",
    "features",
    "models",
    "pipelines",
    "evaluate",
    "plots",
    "explore",
    "explore.core",
    "exercises.core",
    "lessons",
    "grading",
]

# These folders hold solutions. A link never brings one of their files on to the site.
PRIVATE = ["assignments", "tests", "coursekit/lessons"]


class SiteError(Exception):
    """A fault in the site's sources; the message says where, and how to mend it."""
