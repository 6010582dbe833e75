// Move a control over its range and back to its start. Returns the milliseconds of each picture.
async (control, nPositions) => {
    const widget = control.closest(".coursekit-widget, .widget-vbox");
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    const pause = ms => new Promise(resolve => setTimeout(resolve, ms));

    // Every kind of control, as positions from 0 to `last`.
    const slider = control.querySelector(".noUi-target")?.noUiSlider;
    const range = control.querySelector("input[type=range]");
    const list = control.querySelector("select");
    const box = control.querySelector("input");
    let start, last, moveTo;
    if (control.matches(".coursekit-surface")) {
        // The benchmark holds the mouse's button down, and these moves cross the panel.
        [start, last] = [0, nPositions - 1];
        moveTo = position => {
            const {left, top, width, height} = control.getBoundingClientRect();
            const share = 0.2 + 0.6 * position / last;
            const place = {clientX: left + share * width, clientY: top + share * height};
            control.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, ...place}));
        };
    } else if (range) {
        [start, last] = [range.valueAsNumber, Number(range.max)];
        moveTo = position => {
            range.value = position;
            range.dispatchEvent(new Event("input"));
        };
    } else if (slider) {
        const {range: {min, max}, step} = slider.options;
        [start, last] = [slider.get(true), max].map(value => Math.round((value - min) / step));
        moveTo = position => slider.set(min + position * step);
    } else if (list) {
        [start, last] = [list.selectedIndex, list.length - 1];
        moveTo = position => {
            list.selectedIndex = position;
            list.dispatchEvent(new Event("change", {bubbles: true}));
        };
    } else {
        [start, last] = [Number(box.checked), 1];
        moveTo = () => box.click();
    }

    // Null if the kernel finishes without a new picture, as when two positions look the same.
    const time = async position => {
        let finish, isDrawn = false;
        const finished = new Promise(resolve => finish = resolve);
        const onLoad = () => finish(performance.now() - started);
        const before = widget.querySelector("img").src;
        const onMessage = (_, {content: {data, execution_state}}) => {
            isDrawn ||= Boolean(data?.["image/png"]) || (data?.content?.picture ?? before) !== before;
            if (execution_state === "idle") pause(200).then(() => isDrawn || finish(null));
        };
        widget.addEventListener("load", onLoad, true);
        kernel.iopubMessage.connect(onMessage);
        const timer = setTimeout(finish, 10000, Infinity);
        const started = performance.now();
        moveTo(position);
        const milliseconds = await finished;
        clearTimeout(timer);
        widget.removeEventListener("load", onLoad, true);
        kernel.iopubMessage.disconnect(onMessage);
        return milliseconds;
    };

    // Let the page finish with one picture before the next is asked for.
    const settle = async () => {
        await new Promise(requestAnimationFrame);
        await new Promise(resolve => requestIdleCallback(resolve, {timeout: 200}));
    };

    const spread = Array.from({length: nPositions}, (_, i) => Math.round(i * last / (nPositions - 1)));
    // A short range is crossed again, so that every median is of three moves or more.
    const route = [...spread, start].filter((position, i, all) => position !== (all[i - 1] ?? start));
    widget.scrollIntoView({block: "center"});
    await pause(50);
    const times = [];
    for (const position of route.length < 3 ? [...route, ...route] : route) {
        await settle();
        times.push(await time(position));
    }
    return times.filter(milliseconds => milliseconds !== null);
}
