"""The commands that set an exam and export the quizzes."""

import re
import secrets
from pathlib import Path

import click

from coursekit.cli.instructor import grading_errors, out_folder
from coursekit.lessons import LESSONS, Lesson


def _read_lessons(context: click.Context, option: click.Parameter, text: str) -> list[Lesson]:
    """Read a list such as "2,3,7-9"."""
    numbers: set[int] = set()
    for part in text.replace("–", "-").split(","):
        found = re.fullmatch(r"\s*(\d+)\s*(?:-\s*(\d+)\s*)?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last < len(LESSONS):
            raise click.BadParameter(
                f"'{part}' is not a lesson from 1 to {len(LESSONS) - 1}, or a range of them. "
                "Write a list such as 2,3,7-9."
            )
        numbers.update(range(first, last + 1))
    return [LESSONS[number] for number in sorted(numbers)]


_lessons = click.option(
    "--lessons",
    default=f"1-{max(lesson.number for lesson in LESSONS if lesson.is_core)}",
    metavar="LIST",
    callback=_read_lessons,
    show_default=True,
    help="Such as 2,3,7-9.",
)


@click.command()
@out_folder
@_lessons
@click.option("--variants", default=1, type=click.IntRange(1, 1000), show_default=True)
@click.option("--per-lesson", default=1, type=click.IntRange(1), show_default=True)
@click.option("--seed", type=click.IntRange(0), help="Make an earlier exam again.")
@click.option("--title", default="Object recognition", show_default=True)
def exam(
    out: Path, lessons: list[Lesson], variants: int, per_lesson: int, seed: int | None, title: str
) -> None:
    """Write printable exam papers, each with its mark scheme.

    Every variant has the same kinds of problem, with other numbers.
    """
    from coursekit.grading.authoring.exam import write_exam

    # The problems are public, so a fixed default would let students print the paper.
    seed = secrets.randbelow(10**9) if seed is None else seed
    with grading_errors():
        write_exam(lessons, out, variants, per_lesson, seed, title)
    click.echo(f"Wrote the papers and their schemes in {out}, with --seed {seed}.")
    click.echo("Open each in a browser, and print it from there.")


@click.command()
@out_folder
@_lessons
def quizzes(out: Path, lessons: list[Lesson]) -> None:
    """Export the lessons' quizzes for Canvas (QTI) and for Moodle."""
    from coursekit.grading.authoring.quizzes import write_quizzes

    with grading_errors():
        for path in write_quizzes(lessons, out):
            click.echo(f"Wrote {path}")
