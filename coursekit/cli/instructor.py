"""The commands for instructors."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

_assignment = click.argument("assignment", type=click.Path(True, file_okay=False, path_type=Path))
out_folder = click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write in.",
)
_timeout = click.option(
    "--timeout",
    default=30.0,
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    show_default=True,
    help="For each cell, and for each question.",
)
_memory = click.option(
    "--memory",
    default=2048,
    metavar="MB",
    type=click.IntRange(512),
    show_default=True,
    help="For each submission.",
)


@click.command()
@_assignment
@out_folder
def release(assignment: Path, out: Path) -> None:
    """Check an assignment's master, and write the learners' notebook."""
    from coursekit.grading.authoring.release import release

    with grading_errors():
        click.echo(f"Wrote {release(assignment, out)}")


@click.command()
@_assignment
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@out_folder
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's class list: see who is missing, and get a file to import. It is remembered.",
)
@click.option("--column", metavar="TITLE", help="The assignment's column in that roster.")
@click.option("--due", metavar="TIME", help='The deadline, such as "4 March 2027 17:00", or none.')
@click.option(
    "--late-penalty",
    metavar="PERCENT",
    type=click.FloatRange(0, 100),
    help="The share of the maximum that each day begun after it costs. Both are remembered.",
)
@click.option("--markers", metavar="NAMES", help="Share out the marking, as in ada,bo, or none.")
@click.option(
    "--overlap",
    metavar="N",
    type=click.IntRange(0),
    help="Give N submissions to every marker, to compare their marks. Both are remembered.",
)
@_timeout
@_memory
@click.option("--jobs", metavar="N", type=click.IntRange(1), help="[default: one for each core]")
@click.option("--dask", metavar="ADDRESS", help="Send the work to this Dask scheduler.")
@click.option("--semicolons", is_flag=True, help="Write 1,5;2 in place of 1.5,2 for your Excel.")
@click.option("--no-sandbox", is_flag=True, help="Let students' code do all that you can do.")
def grade(
    timeout: float, memory: int, jobs: int | None, dask: str | None, no_sandbox: bool, **given: Any
) -> None:
    """Grade a class, and write grades.csv, feedback pages and a summary.

    SUBMISSIONS is a folder of notebooks, a folder with a folder for each student, or a zip from
    Canvas or Moodle. DIR is this one assignment's record, and each run adds to it. Run it again
    with late work, or after marking: only what changed is redone.
    """
    from coursekit.grading.batch import grade_class
    from coursekit.grading.running.cluster import on_dask
    from coursekit.grading.running.sandbox import Sandbox

    if given["column"] and not given["roster"]:
        raise click.UsageError("--column names a column of the roster, so it needs --roster.")
    sandbox = Sandbox("none" if no_sandbox else "bubblewrap", timeout, memory)
    with grading_errors(), on_dask(dask) if dask else contextlib.nullcontext():
        click.echo("\n".join(grade_class(sandbox=sandbox, jobs=jobs or -1, **given)))


@click.command()
@_assignment
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.",
)
@_timeout
@_memory
def gradescope(assignment: Path, out: Path, timeout: float, memory: int) -> None:
    """Pack an assignment as a Gradescope autograder."""
    from coursekit.grading.running.gradescope import write_bundle

    with grading_errors():
        write_bundle(assignment, out, timeout, memory)
    click.echo(f"Wrote {out}. It holds the solutions: upload it as the autograder.")


@contextlib.contextmanager
def grading_errors() -> Iterator[None]:
    from coursekit.grading.errors import GradingError

    try:
        yield
    except (GradingError, OSError) as error:
        raise click.ClickException(str(error)) from error
