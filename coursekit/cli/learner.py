"""The commands for learners: `start`, `progress`, `mark`, `doctor` and `fetch`."""

from pathlib import Path

import click

DEFAULT_FOLDER = "my-course"


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTER OPTIONS]")
@click.option("--no-lab", is_flag=True, help="Update the lessons, but do not open JupyterLab.")
@click.option(
    "--from",
    "edition",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take the lessons from a lecturer's folder, now and from now on.",
)
def start(words: tuple[str, ...], no_lab: bool, edition: Path | None) -> None:
    """Bring your own copy of the lessons up to date, and open it in JupyterLab.

    Your work in DIR (default: my-course) moves into the new lessons, and your old files are kept.
    Options after DIR, such as --port 9000, go to JupyterLab.
    """
    from coursekit.cli import lab
    from coursekit.cli.updates.folder import update_folder
    from coursekit.workspace import WorkspaceError

    options = list(words)
    folder = _folder(options.pop(0) if options and not options[0].startswith("-") else None)
    if no_lab and options:
        raise click.UsageError(f"--no-lab takes only a folder, but also got: {' '.join(options)}")
    try:
        if not no_lab:
            lab.lab_arguments(folder, options)  # Refuse a mistyped command before changing files.
        report = update_folder(folder, edition)
    except WorkspaceError as error:
        raise click.ClickException(str(error)) from error
    click.echo(report)
    _show_progress(folder)
    if not no_lab:
        click.echo("\nStarting JupyterLab. If no browser opens, use the http address below.\n")
        lab.run_lab(lab.lab_arguments(folder, options, report.lesson))


@click.command()
@click.argument("folder", required=False, metavar="[DIR]")
def progress(folder: str | None) -> None:
    """Show the exercises that you have passed, as saved in DIR (default: my-course)."""
    if not _folder(folder).is_dir():
        raise click.ClickException(f"There is no folder {_folder(folder)}. Name your own.")
    _show_progress(_folder(folder))


@click.command()
@click.argument("notebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--masters",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The repository's folder of assignments, if you installed from a wheel.",
)
def mark(notebook: Path, masters: Path | None) -> None:
    """Mark your own assignment on its hidden cases, if you study alone."""
    from coursekit import locations
    from coursekit.cli.marking import mark_own_work
    from coursekit.grading.errors import GradingError, Ungradable

    try:
        lines = mark_own_work(notebook, masters or locations.NOTEBOOKS.parent / "assignments")
    except GradingError as error:
        raise click.ClickException(str(error)) from error
    except Ungradable as error:
        raise click.ClickException(error.note) from error
    click.echo("\n".join(lines))


@click.command()
@click.argument("folder", required=False, metavar="[DIR]", type=click.Path(exists=True))
def doctor(folder: str | None) -> None:
    """Say what is wrong with this install, and how to mend it.

    Also checks your copies of the lessons in DIR (default: my-course). Changes nothing, and exits
    with 0 if all is well.
    """
    from coursekit.cli.doctor import examine

    healthy = True
    for subject, faults in examine(_folder(folder)):
        state = click.style("FAULT", fg="red") if faults else click.style("ok   ", fg="green")
        click.echo(f"{state}  {subject}")
        for fault in faults:
            click.echo(f"       {fault.problem}\n       To mend it: {fault.remedy}")
        healthy = healthy and not faults
    if not healthy:
        raise SystemExit(1)
    click.echo("Nothing is wrong.")


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def fetch(names: tuple[str, ...]) -> None:
    """Download public benchmarks now, so that a class need not wait.

    They go to $COURSEKIT_DATA if that is set, and otherwise to your cache.
    """
    from coursekit.datasets import downloads
    from coursekit.datasets.public import PUBLIC_SETS

    if unknown := [name for name in names if name not in PUBLIC_SETS]:
        raise click.UsageError(f"'{unknown[0]}' is not one of: {', '.join(PUBLIC_SETS)}.")
    failed = False
    for name in names:
        try:
            click.echo(f"{name} is in {downloads.fetch(name)}")
        except OSError as error:
            click.echo(f"Error: {error}\n", err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def _show_progress(folder: Path) -> None:
    from coursekit.exercises.progress import describe_progress, read_progress

    click.echo(describe_progress(read_progress(folder)))


def _folder(given: str | None) -> Path:
    if given is not None:
        return Path(given).expanduser().absolute()
    # Someone who is already in their folder does not want a second one inside it.
    return Path.cwd() if Path.cwd().name == DEFAULT_FOLDER else Path.cwd() / DEFAULT_FOLDER
