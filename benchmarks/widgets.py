"""Time every control in Chromium: `python -m benchmarks.widgets [--rival] [PREFIX ...]`.

The clock runs inside the page, from a control's move to the moment that the new picture has loaded.
Each control visits up to nine evenly spread positions, with both ends, and returns to its start.
With `--rival`, its slow twin under `interact` (see `interact_rival.py`) visits the ends and the
start. The ratio is that of the medians. A pointer is dragged across its panel, and has no twin.
"""

import sys
import tempfile
from dataclasses import dataclass
from itertools import count
from math import isnan, nan
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Locator, Page

from benchmarks.lessons import chosen_lessons
from benchmarks.tables import table
from tools import browser

BUDGET_MS, LEAST_RATIO = 50, 4
_OUR_POSITIONS, _RIVAL_POSITIONS = 9, 2
_CONTROLS = ".coursekit-field:not(:has([type=text]))"
_RIVAL_CONTROLS = ".widget-slider, .widget-dropdown, .widget-checkbox"
_TIME_CONTROL = Path(__file__).with_name("time_control.js").read_text()
_RIVAL = Path(__file__).with_name("interact_rival.py")

# Forty moves in one go. Returns how many pictures came of them.
_BURST = """handle => new Promise(resolve => {
    let frames = 0;
    const picture = handle.closest('.coursekit-widget').querySelector('img');
    picture.addEventListener('load', () => frames++);
    for (let i = 0; i < 40; i++) {
        handle.value = i;
        handle.dispatchEvent(new Event('input'));
    }
    setTimeout(() => resolve(frames), 3000);
})"""

_CURSOR = """surface => {
    const {left, bottom} = surface.firstChild.style;
    const inside = share => Math.min(0.98, Math.max(0.02, parseFloat(share) / 100));
    return {x: surface.clientWidth * inside(left), y: surface.clientHeight * (1 - inside(bottom))};
}"""

_CLOSE = """async () => {
    const panel = jupyterapp.shell.currentWidget;
    await panel.sessionContext.shutdown();
    panel.dispose();
}"""


@dataclass(frozen=True)
class Timing:
    """One control's median milliseconds, and its twin's."""

    widget: int
    label: str
    ours: float
    rival: float = nan

    @property
    def ratio(self) -> float:
        return self.rival / self.ours

    @property
    def is_miss(self) -> bool:
        return self.ours > BUDGET_MS or self.ratio < LEAST_RATIO


def time_control(control: Locator, n_positions: int) -> float:
    times = control.evaluate(_TIME_CONTROL, n_positions)
    if not times:
        raise RuntimeError(f"No picture followed the control {control.inner_text()!r}.")
    return median(times)


def time_lesson(page: Page, name: str, with_rival: bool) -> list[Timing]:
    browser.open_notebook(page, name)
    lesson = browser.run_all(page, name)
    if with_rival:
        browser.run_in_new_cell(
            page, f"__import__('runpy').run_path({str(_RIVAL)!r}, None, '__main__');"
        )
    errors = lesson.locator(".jp-RenderedText", has_text="Traceback (most recent call last)")
    if errors.count():
        raise RuntimeError(f"{name} or its rivals failed:\n{errors.first.inner_text()}")
    # Widgets are built a little after their cells have run.
    page.wait_for_timeout(3000)
    rivals = (lesson.locator(".widget-interact").nth(index) for index in count())
    timings = []
    for number, widget in enumerate(lesson.locator(".coursekit-widget").all(), start=1):
        controls = widget.locator(_CONTROLS).all()
        rival_times = [nan] * len(controls)
        if controls and with_rival:
            rival = next(rivals)
            rival.locator("img").wait_for()
            twins = rival.locator(_RIVAL_CONTROLS).all()
            rival_times = [time_control(twin, _RIVAL_POSITIONS) for twin in twins]
        for control, rival_time in zip(controls, rival_times, strict=True):
            label = control.locator("span").first.inner_text()
            timings.append(Timing(number, label, time_control(control, _OUR_POSITIONS), rival_time))
        for surface in widget.get_by_role("application").all():
            surface.hover(position=surface.evaluate(_CURSOR))  # Some panels can only be dragged.
            page.mouse.down()
            page.wait_for_timeout(500)
            timings.append(Timing(number, "Pointer", time_control(surface, _OUR_POSITIONS)))
            page.mouse.up()
    page.evaluate(_CLOSE)
    return timings


def summary(name: str, timings: list[Timing], n_widgets: int) -> list[str]:
    ours = [each.ours for each in timings]
    row = [name, str(n_widgets), str(len(timings)), f"{median(ours):.0f}", f"{max(ours):.0f}"]
    if twinned := [each for each in timings if not isnan(each.rival)]:
        ratios = [each.ratio for each in twinned]
        rival = median(each.rival for each in twinned)
        return [*row, f"{rival:.0f}", f"{median(ratios):.1f}×", f"{min(ratios):.1f}×"]
    return [*row, "", "", ""]


@click.command(help=__doc__)
@click.argument("prefixes", nargs=-1)
@click.option("--rival", is_flag=True, help="Time `interact` too, which takes twice as long.")
def main(prefixes: list[str], rival: bool) -> None:
    lessons = {}
    with tempfile.TemporaryDirectory() as folder, browser.lab(Path(folder)) as page:
        first = browser.run_all(page, "00_start_here.ipynb")
        frames = first.get_by_role("slider").first.evaluate(_BURST)
        page.evaluate(_CLOSE)
        for path in chosen_lessons(prefixes):
            timings = lessons[path.stem] = time_lesson(page, path.name, rival)
            print(
                *summary(path.stem, timings, len({each.widget for each in timings})),
                file=sys.stderr,
            )

    counts = {name: len({each.widget for each in timings}) for name, timings in lessons.items()}
    everything = [each for timings in lessons.values() for each in timings]
    header = ["Lesson", "Widgets", "Controls", "Median, ms", "Slowest control, ms"]
    header += ["`interact`, ms", "Median ratio", "Least ratio"]
    rows = [summary(name, timings, counts[name]) for name, timings in lessons.items()]
    print(table(header, [*rows, summary("All", everything, sum(counts.values()))]))

    misses = [
        [name, str(t.widget), t.label, f"{t.ours:.0f}", f"{t.rival:.0f}", f"{t.ratio:.1f}×"]
        for name, timings in lessons.items()
        for t in timings
        if t.is_miss
    ]
    print(f"\nForty moves at once drew {frames} frames.")
    print(f"Controls over {BUDGET_MS} ms or under {LEAST_RATIO}×: {len(misses)}\n")
    if misses:
        print(table(["Lesson", "Widget", "Control", "Ms", "`interact`, ms", "Ratio"], misses))
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
