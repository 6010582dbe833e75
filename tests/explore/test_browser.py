"""A learner's first minutes, in a real browser."""

import os
import re

import pytest
from playwright.sync_api import expect

from tools import browser


@pytest.mark.skipif(
    not browser.CHROMIUM and not os.environ.get("CI"),
    reason="the browser test was skipped: there is no `chromium` on the PATH",
)
def test_a_learner_runs_a_lesson_moves_a_slider_and_answers_an_exercise(tmp_path):
    with browser.lab(tmp_path) as page:
        lesson = browser.run_all(page, "00_start_here.ipynb")
        expect(lesson.get_by_alt_text("A yellow bottle")).to_be_visible()
        expect(lesson.locator(".jp-RenderedText[data-mime-type$='stderr']")).to_have_count(0)

        picture = lesson.locator("img.widget-image")
        expect(picture).to_have_js_property("naturalWidth", 900)
        before = picture.screenshot()
        source = picture.get_attribute("src")
        expect(picture).to_have_accessible_name(re.compile("^A face brightened in two ways"))
        expect(lesson.get_by_text("Add to every pixel")).to_be_visible()
        handle = lesson.get_by_role("slider", name="Add to every pixel")
        handle.press("End")
        expect(handle).to_have_attribute("aria-valuetext", "200")
        expect(handle).to_have_css("outline-style", "solid")
        expect(picture).not_to_have_attribute("src", source)
        expect(picture).to_have_js_property("naturalWidth", 900)
        assert picture.screenshot() != before

        cell = lesson.locator(".jp-CodeCell", has_text="exercises.mirror.check")
        feedback = cell.locator(".jp-OutputArea")
        expect(feedback).to_contain_text("Not tried yet")
        for answer, words in ("image[::-1]", "upside down"), ("image[:, ::-1]", "✓ Right"):
            editor = cell.locator(".cm-content")
            editor.fill(f"def mirror(image):\n    return {answer}\nexercises.mirror.check(mirror)")
            editor.press("Control+Enter")
            expect(feedback).to_contain_text(words)

        explanation = lesson.get_by_text("The subtraction has already wrapped around")
        expect(explanation).to_be_hidden()
        lesson.locator("summary", has_text="255").press("Enter")
        expect(explanation).to_be_visible()
