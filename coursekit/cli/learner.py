"""The commands for learners: `start`, `doctor` and `fetch`."""

from pathlib import Path

import click

DEFAULT_FOLDER = "my-course"


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTER OPTIONS]")
@click.option("--no-lab", is_flag=True, help="Copy the lessons, but do not open JupyterLab.")
def start(words: tuple[str, ...], no_lab: bool) -> None:
    """Open your own copy of the lessons in JupyterLab.

    Copies the lessons that DIR (default: my-course) lacks, and never changes a file that is
    already there. Options after DIR, such as --port 9000, go to JupyterLab.
    """
    from coursekit.cli import workspace

    options = list(words)
    folder = _folder(options.pop(0) if options and not options[0].startswith("-") else None)
    if no_lab and options:
        raise click.UsageError(f"--no-lab takes only a folder, but also got: {' '.join(options)}")
    try:
        arguments = [] if no_lab else workspace.lab_arguments(folder, options)
        click.echo(workspace.copy_lessons(folder))
    except workspace.WorkspaceError as error:
        raise click.ClickException(str(error)) from error
    if not no_lab:
        click.echo("\nStarting JupyterLab. If no browser opens, use the http address below.\n")
        workspace.run_lab(arguments)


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
        mark = click.style("FAULT", fg="red") if faults else click.style("ok   ", fg="green")
        click.echo(f"{mark}  {subject}")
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


def _folder(given: str | None) -> Path:
    if given is not None:
        return Path(given).expanduser().absolute()
    # Someone who is already in their folder does not want a second one inside it.
    return Path.cwd() if Path.cwd().name == DEFAULT_FOLDER else Path.cwd() / DEFAULT_FOLDER
