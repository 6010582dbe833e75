"""The `coursekit` command. Each subcommand imports its own work late, so that help is instant."""

import click

from coursekit.cli import exams, instructor, learner


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="coursekit")
def main() -> None:
    """A notebook course on classical object recognition."""


main.add_command(learner.start)
main.add_command(learner.progress)
main.add_command(learner.mark)
main.add_command(learner.doctor)
main.add_command(learner.fetch)
main.add_command(instructor.release)
main.add_command(instructor.grade)
main.add_command(instructor.gradescope)
main.add_command(exams.exam)
main.add_command(exams.quizzes)
