import pytest

from coursekit.cli.lab import lab_arguments
from coursekit.workspace import FIRST_LESSON, WorkspaceError


@pytest.mark.parametrize(
    "options", [[], ["--port", "9000", "--no-browser"], ["--ServerApp.base_url", "/course/"]]
)
def test_options_pass_through_and_address_and_token_are_left_to_jupyter(folder, options):
    assert lab_arguments(folder, options) == [
        f"--ServerApp.root_dir={folder}",
        "--allow-root",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        *options,
    ]


def test_the_learner_may_open_another_page(folder):
    arguments = lab_arguments(folder, ["--LabApp.default_url=/lab"])
    assert [word for word in arguments if "default_url" in word] == ["--LabApp.default_url=/lab"]


@pytest.mark.parametrize(
    "options", [["course"], ["--no-browser", "x"], ["--port", "9000", "x"], ["--notebook-dir=x"]]
)
def test_a_folder_among_the_options_is_refused(folder, options):
    with pytest.raises(WorkspaceError, match="Put the folder first"):
        lab_arguments(folder, options)


def test_a_lessons_name_is_escaped(folder):
    assert "--LabApp.default_url=/lab/tree/week%20%231.ipynb" in lab_arguments(
        folder, [], "week #1.ipynb"
    )
