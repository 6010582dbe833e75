"""Widgets in a real browser. The tests share one JupyterLab, and each starts with a fresh page."""

import json
import os
import re

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks import camera
from coursekit.workspace import FIRST_LESSON
from tests.explore.test_upload import portrait_photograph
from tests.lessons.drive_widgets import encoded, noise
from tools import browser

pytestmark = pytest.mark.skipif(
    not browser.CHROMIUM and not os.environ.get("CI"),
    reason="the browser test was skipped: there is no `chromium` on the PATH",
)

NOTEBOOK = "widgets.ipynb"
NAME = "<img src=x onerror=alert(1)>.jpg"
IMPORTS = """
import numpy as np
from coursekit.explore import Bursts, Upload
from coursekit.explore.core import *
"""
MENU = f"""{IMPORTS}
figure, axes = panels(1, height=1)
def draw(sauce, spoons):
    axes.set_title(f"{{spoons}} of {{sauce}}")
Explorer(figure, draw, "A menu.", sauce=choice("Sauce", ["ketchup", "mustard", "soy"]),
         spoons=steps("Spoons", [1, 2, 50]))
"""
UPLOAD = f"{IMPORTS}\nupload = Upload([[0, 255]])\nupload"

# Keeps every stream that the page opens, to see whether the camera is really off.
WATCH_CAMERA = """
window.streams = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async wanted => {
    if (window.hasNoCamera) throw new DOMException("Requested device not found", "NotFoundError");
    streams.push(await open(wanted));
    return streams.at(-1);
};
"""
CAMERA_IS_OFF = "streams.length > 0 && streams.every(stream => !stream.active)"
PANEL = "jupyterapp.shell.currentWidget"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(folder):
    browser.film(folder, camera.views("cup", range(5, 60, 10)))
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (folder / "course").mkdir()
    nbformat.write(notebook, folder / "course" / NOTEBOOK)
    with browser.lab(folder) as page:
        page.add_init_script(WATCH_CAMERA)
        browser.in_front(page, FIRST_LESSON)
        page.reload()
        browser.in_front(page, FIRST_LESSON)
        yield page


@pytest.fixture
def page(lab):
    """An empty notebook. No script may throw in one of our widgets."""
    errors = []

    def note(error):
        errors.append(error.stack)

    browser.open_notebook(lab, NOTEBOOK)
    lab.evaluate(f"{PANEL}.model.sharedModel.deleteCellRange(1, {PANEL}.model.cells.length)")
    lab.evaluate("streams.length = 0; window.hasNoCamera = false")
    lab.on("pageerror", note)
    yield lab
    lab.remove_listener("pageerror", note)
    assert [error for error in errors if "blob:" in error] == []


def press(widget, name):
    widget.get_by_role("button", name=name).click()


def reading(widget):
    """The figure's titles, as a screen reader gets them."""
    return widget.locator("p.coursekit-unseen")


def choose(widget, content, name=NAME):
    with widget.page.expect_file_chooser() as chooser:
        press(widget, "Choose a picture")
    chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})


def save_and_reload(page):
    page.evaluate(f"{PANEL}.context.save()")
    page.reload()
    page.wait_for_function("window.jupyterapp?.restored")
    browser.open_notebook(page, NOTEBOOK)


def value_of(page, expression):
    return browser.run_in_new_cell(page, expression)


def spot(surface, across, down):
    surface.scroll_into_view_if_needed()
    box = surface.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag_mouse(surface, start, end):
    mouse = surface.page.mouse
    mouse.move(*spot(surface, *start))
    mouse.down()
    mouse.move(*spot(surface, *end), steps=3)
    mouse.up()


def drag_finger(surface, start, end):
    session = surface.page.context.new_cdp_session(surface.page)
    for kind, places in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        touches = [dict(zip("xy", spot(surface, *place))) for place in places]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    session.detach()


def pointer_widget(page, control, title):
    source = f"""{IMPORTS}
figure, (_, axes) = panels(2)
axes.imshow(np.zeros((10, 10)))
def draw(value):
    axes.set_title(str({title}))
Explorer(figure, draw, "A square.", value={control})
"""
    widget = browser.run_in_new_cell(page, source)
    return widget, widget.get_by_role("application")


def test_a_learner_runs_a_lesson_moves_a_slider_and_answers_an_exercise(lab):
    browser.open_notebook(lab, FIRST_LESSON)
    lesson = browser.run_all(lab, FIRST_LESSON)
    widget = lesson.locator(".coursekit-widget", has=lab.get_by_role("slider")).first
    picture, handle = widget.get_by_role("img"), widget.get_by_role("slider").first
    expect(picture).to_have_accessible_name(re.compile(r"\w+ \w+"))
    expect(lesson.locator(".jp-RenderedText[data-mime-type$='stderr']")).to_have_count(0)
    source = picture.get_attribute("src")
    handle.press("End")
    expect(handle).to_have_css("outline-style", "solid")
    expect(picture).not_to_have_attribute("src", source)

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


def test_a_list_gets_its_keys(page):
    widget = browser.run_in_new_cell(page, MENU)
    sauce = widget.get_by_role("combobox", name="Sauce")
    sauce.press("m")
    expect(reading(widget)).to_have_text("1 of mustard")
    page.keyboard.press("ArrowDown")
    expect(reading(widget)).to_have_text("1 of soy")
    expect(sauce).to_be_focused()


def test_names_values_and_previews_outlast_a_reload(page):
    menu, upload = (browser.run_in_new_cell(page, source) for source in (MENU, UPLOAD))
    spoons = menu.get_by_role("slider", name="Spoons")
    spoons.press("End")
    choose(upload, encoded(noise(60, 80)))
    preview = upload.get_by_alt_text("Your picture", exact=True)
    source = preview.get_attribute("src")
    save_and_reload(page)
    expect(preview).to_have_attribute("src", source)
    expect(preview).to_have_js_property("naturalWidth", 320)
    expect(spoons).to_have_attribute("aria-valuetext", "50")
    expect(menu.get_by_role("img")).to_have_accessible_name("A menu.")
    spoons.press("ArrowLeft")
    expect(reading(menu)).to_have_text("2 of ketchup")


def test_after_a_restart_and_on_the_next_day_a_widget_says_what_to_do(page):
    menu, upload = (browser.run_in_new_cell(page, source) for source in (MENU, UPLOAD))
    press(upload, "Turn the camera on")
    expect(upload.get_by_text("The camera is on")).to_be_visible()
    expect(menu.get_by_text("This is a still picture")).to_be_hidden()
    page.evaluate(f"{PANEL}.context.save()")
    page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    expect(menu.get_by_role("alert")).to_contain_text("this cell again")
    expect(menu.get_by_role("slider")).to_be_disabled()
    page.wait_for_function(CAMERA_IS_OFF)

    save_and_reload(page)
    expect(menu.get_by_text("run the cells above and then this one")).to_be_visible()
    expect(menu.get_by_role("img", name="A menu.")).to_have_js_property("naturalWidth", 600)
    expect(menu.get_by_text("Error displaying widget")).to_be_hidden()


def test_moves_made_during_a_frame_make_one_more_and_an_error_is_shown(page):
    source = f"""{IMPORTS}
figure, axes = panels(1, height=1)
drawn = []
def draw(n):
    drawn.append(n)
    axes.set_title(f"{{n + 0 // (n - 50)}} after {{drawn[2:-1]}}")
Explorer(figure, draw, "A count.", n=slider("N", 0, 50))
"""
    widget = browser.run_in_new_cell(page, source)
    handle = widget.get_by_role("slider")
    handle.evaluate("""handle => {
        for (let n = 1; n <= 40; n++) {
            handle.value = n;
            handle.dispatchEvent(new Event("input"));
        }
    }""")
    expect(reading(widget)).to_have_text("40 after [1]")
    handle.press("End")
    expect(widget.get_by_role("alert")).to_contain_text("by zero")
    handle.press("Home")
    expect(reading(widget)).to_contain_text("0 after [1, 40, 50]")
    expect(widget.get_by_role("alert")).to_have_text("")


@pytest.mark.parametrize("drag", [drag_mouse, drag_finger])
def test_points_are_dragged_added_and_removed(page, drag):
    control = 'Points("Dots", axes, [[2, 2]], labels=[0], classes=["red", "blue"], least=0)'
    widget, surface = pointer_widget(page, control, "np.c_[value].round().astype(int).tolist()")
    drag(surface, (0.25, 0.25), (0.75, 0.45))
    expect(reading(widget)).to_have_text("[[7, 4, 0]]")
    widget.get_by_label("Add: blue").check()
    drag(surface, (0.15, 0.85), (0.15, 0.85))
    expect(reading(widget)).to_have_text("[[7, 4, 0], [1, 8, 1]]")
    widget.get_by_role("radio", name="Remove").check()
    drag(surface, (0.75, 0.45), (0.75, 0.45))
    expect(reading(widget)).to_have_text("[[1, 8, 1]]")


def test_the_keys_work_each_kind_of_pointer(page):
    for control, title, keys, expected in [
        ('Points("Dots", axes, [[2, 2]])', "len(value)", "Enter Enter n Delete", "2"),
        ('Position("Place", axes, (5, 5), step=1)', "value", "ArrowUp ArrowRight", "(6, 4)"),
        (
            'Box("Box", axes, (1, 1, 5, 5))',
            "value[:]",
            "ArrowDown Shift+ArrowRight",
            "(1, 2, 6, 6)",
        ),
        ('Paint("Ink", axes, np.zeros((10, 10)), radius=1)', "value.sum()", "Space", "5"),
    ]:
        widget, surface = pointer_widget(page, control, title)
        for key in keys.split():
            surface.press(key)
        expect(reading(widget)).to_have_text(expected)
        expect(surface).to_be_focused()


def test_an_upload_is_explained_or_arrives_whole(page):
    upload = browser.run_in_new_cell(page, UPLOAD)
    photograph = portrait_photograph(3000, 4000)
    assert len(photograph) > 12 * 2**20, "It must be past Jupyter's limit for a message."
    for content, words in [
        (b"junk", "is damaged"),
        (encoded(noise(5, 7)), "is too small"),
        (encoded(noise(100, 2000)), "only its middle"),
        (photograph, f"Using '{NAME}'. Now run"),
    ]:
        choose(upload, content)
        expect(upload).to_contain_text(words)
    expect(value_of(page, "upload.image.shape")).to_contain_text("(640, 480, 3)")


def test_a_picture_is_taken_and_neither_it_nor_a_live_frame_is_saved(page, folder):
    upload = browser.run_in_new_cell(page, UPLOAD)
    live = browser.run_in_new_cell(page, camera.cell("colour_histogram"))
    expect(reading(live)).to_have_text("I see: cat")
    assert page.evaluate("streams.length") == 0

    def saved_pictures():
        page.evaluate(f"{PANEL}.context.save()")
        notebook = nbformat.read(folder / "course" / NOTEBOOK, 4)
        assert "A menu" in json.dumps(notebook.metadata.widgets)
        return set(re.findall(r"[\w+/]{500,}", json.dumps(notebook)))

    expect(browser.run_in_new_cell(page, MENU).get_by_role("slider")).to_be_visible()
    toggle = "jupyterapp.commands.execute('@jupyter-widgets/jupyterlab-manager:saveWidgetState')"
    page.evaluate(toggle)
    page.wait_for_function(toggle.replace("execute", "isToggled"))
    before = saved_pictures()
    press(upload, "Turn the camera on")
    press(upload, "Take the picture")
    expect(upload).to_contain_text("Using 'camera picture'")
    page.wait_for_function(CAMERA_IS_OFF)
    press(live, "Turn the camera on")
    expect(reading(live)).to_have_text("I see: cup")
    assert saved_pictures() == before
    page.evaluate(toggle)
    page.wait_for_function("!" + toggle.replace("execute", "isToggled"))
    distance = "np.abs(upload.image.mean((0, 1)) - views('cup', [30])[0].mean((0, 1))).max()"
    is_cup = value_of(page, f"from benchmarks.camera import views\nbool({distance} < 15)")
    expect(is_cup).to_contain_text("True")


@pytest.mark.parametrize("recogniser", camera.RECOGNISERS)
def test_what_the_camera_sees_is_recognised(page, recogniser):
    widget = browser.run_in_new_cell(page, camera.cell(recogniser))
    expect(reading(widget)).to_have_text("I see: cat")
    press(widget, "Turn the camera on")
    expect(reading(widget)).to_have_text("I see: cup")
    expect(widget.get_by_text("The camera is on")).to_be_visible()
    press(widget, "Turn the camera off")
    expect(widget.get_by_text("The camera is on")).to_be_hidden()
    page.wait_for_function(CAMERA_IS_OFF)


@pytest.mark.parametrize(
    "ending",
    [
        "jupyterapp.commands.execute('notebook:clear-all-cell-outputs')",
        "void jupyterapp.commands.execute('launcher:create')",
        f"{PANEL}.dispose()",
    ],
    ids=["clearing", "changing tab", "closing"],
)
def test_the_camera_goes_off(page, ending):
    widget = browser.run_in_new_cell(page, UPLOAD)
    press(widget, "Turn the camera on")
    expect(widget.get_by_text("The camera is on")).to_be_visible()
    page.evaluate(ending)
    page.wait_for_function(CAMERA_IS_OFF)


def test_with_no_camera_or_no_permission_a_clip_plays_and_a_file_serves(page):
    widget = browser.run_in_new_cell(page, camera.cell("colour_histogram"))
    page.context.clear_permissions()
    try:
        for has_none, words in (False, "was refused"), (True, "No camera was found"):
            page.evaluate("value => window.hasNoCamera = value", has_none)
            press(widget, "Turn the camera on")
            expect(widget.get_by_role("alert")).to_contain_text(words)
            source = widget.get_by_role("img").get_attribute("src")
            expect(widget.get_by_role("img")).not_to_have_attribute("src", source)
    finally:
        page.context.grant_permissions(["camera"])
    choose(widget, encoded(camera.views("astronaut", [20])[0]))
    expect(reading(widget)).to_have_text("I see: astronaut")


def test_lesson_5_follows_what_the_camera_was_shown(page, folder):
    source = "from coursekit import datasets\n"
    source += "from coursekit.lessons.histogram_matching import explore\n"
    widget = browser.run_in_new_cell(page, source + "explore.follow(datasets.load('red_jacket'))")
    # A blue square on white, just where the box starts.
    frame = np.full((240, 320, 3), (240, 240, 240), np.uint8)
    frame[130:160, 275:305] = 48, 48, 240
    browser.film(folder, [frame] * 5)
    try:
        press(widget, "Turn the camera on")
        expect(reading(widget)).to_contain_text("none of those colours")
        press(widget, "Keep this frame")
        expect(reading(widget)).to_contain_text(re.compile(r"best at x = 2[89]\d, y = 1[345]\d"))
        press(widget, "Turn the camera off")
    finally:
        browser.film(folder, camera.views("cup", range(5, 60, 10)))


def test_bursts_train_a_recogniser(page, folder):
    source = f"{camera.cell('colour_histogram')}\n{IMPORTS}"
    source += "bursts = Bursts(None, np.zeros((1, 8, 8)), length=3, interval=0)\nbursts"
    widget = browser.run_in_new_cell(page, source)
    for thing in "astronaut", "cup":
        browser.film(folder, camera.views(thing, range(5, 60, 10)))
        before = widget.get_by_role("img").get_attribute("src")
        press(widget, "Turn the camera on")
        expect(widget.get_by_role("img")).not_to_have_attribute("src", before)
        widget.get_by_label("Name of the class").press_sequentially(thing)
        press(widget, "Record a burst")
        expect(widget).to_contain_text(f"{thing} 1. When you have enough")
        press(widget, "Turn the camera off")
        widget.get_by_label("Name of the class").clear()
    answers = """
from benchmarks.camera import pipelines, views
data = bursts.dataset
model = pipelines.colour_histogram().fit(data.images, data.labels)
print(*model.predict(views("cup", [0]) + views("astronaut", [0])), *np.unique(data.groups))
"""
    expect(value_of(page, answers)).to_contain_text("cup astronaut 0 1")
