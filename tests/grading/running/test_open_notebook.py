"""In a real JupyterLab, the learner's check follows the notebook that is open."""

import pytest
from playwright.sync_api import expect

from coursekit.workspace import FIRST_LESSON
from tests.grading.notebooks import ONE_MEAN, write
from tools import browser

BREAK_AND_SAVE = """async source => {
    const panel = jupyterapp.shell.currentWidget;
    panel.content.model.cells.get(2).sharedModel.setSource(source);
    await panel.context.save();
}"""


@pytest.mark.skipif(not browser.CHROMIUM, reason="It needs Chromium.")
def test_a_copy_or_a_new_name_is_what_is_checked(submission, tmp_path):
    with browser.lab(tmp_path) as page:
        write(tmp_path / "course/small.ipynb", submission())
        browser.in_front(page, FIRST_LESSON)
        browser.open_notebook(page, "small.ipynb")

        # JupyterLab may offer to save the original as it closes it.
        offer = page.locator(".jp-Dialog", has_text="Save your work").locator(".jp-mod-warn")
        page.add_locator_handler(offer, lambda button: button.click())
        page.evaluate("void jupyterapp.commands.execute('docmanager:save-as')")
        page.locator(".jp-Dialog input").first.fill("copy.ipynb")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        page.locator(".lm-TabBar-tab", has_text="copy.ipynb").first.click()
        page.locator(".jp-NotebookPanel:visible .jp-InputPrompt:visible").last.click()
        browser.in_front(page, "copy.ipynb")
        page.evaluate(BREAK_AND_SAVE, ONE_MEAN)
        copy = browser.run_all(page, "copy.ipynb")
        expect(copy).to_contain_text("I checked copy.ipynb")
        expect(copy).to_contain_text("centre fails its check")

        # The kernel lives on, and knows only the old name.
        page.evaluate("jupyterapp.shell.currentWidget.context.rename('new.ipynb')")
        expect(browser.run_all(page, "new.ipynb")).to_contain_text("I checked new.ipynb")
