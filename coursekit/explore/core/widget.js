// The page's half of widget.py. It builds the controls, reports what the learner does to them,
// and shows the picture that comes back. What each event means is decided in Python.

const RUN_AGAIN = "Python has stopped or restarted. Run the cells above, and then this cell again.";
const WAITING = "Waiting for Python. If no cell is running, run this cell again.";
const LATE_MS = 300, SILENT_MS = 5000, PART_BYTES = 3 * 2 ** 20;
// These follow from an earlier act of the learner's, so they leave a warning about it in view.
const ONGOING = ["frame", "play", "stop", "drag", "release"];
const KEYS = /^(Arrow\w+|Enter|Delete|Backspace|n|p)$/;

const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
const percent = share => `${100 * share}%`;

function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

const part = (tag, name, ...children) => make(tag, {className: `coursekit-${name}`}, ...children);
const button = (label, onclick) => make("button", {type: "button", onclick}, label);
const field = (label, ...children) => part("label", "field", make("span", {}, label), ...children);

// Each kind of control returns its `element`, and may have `show`, which takes its state.
const CONTROLS = {
    slider({label, options}, tell) {
        const input = make("input", {type: "range", max: options.length - 1, ariaLabel: label});
        const readout = part("span", "readout");
        const show = index => {
            input.value = index;
            input.ariaValueText = readout.textContent = options[index];
        };
        input.oninput = () => {
            show(input.valueAsNumber);
            tell("choose", {index: input.valueAsNumber});
        };
        return {element: field(label, input, readout), show};
    },

    list({label, options}, tell) {
        const list = make("select", {ariaLabel: label}, ...options.map(text => new Option(text)));
        list.onchange = () => tell("choose", {index: list.selectedIndex});
        return {element: field(label, list), show: index => list.selectedIndex = index};
    },

    tick({label}, tell) {
        const box = make("input", {type: "checkbox"});
        box.onchange = () => tell("choose", {index: Number(box.checked)});
        return {element: field(label, box), show: index => box.checked = Boolean(index)};
    },

    text({label}, tell) {
        const input = make("input", {type: "text", maxLength: 40});
        input.oninput = () => tell("type", {text: input.value});
        return {element: field(label, input), show: text => input.value = text};
    },

    button: ({label}, tell) => ({element: button(label, () => tell("click"))}),
    pointer,
    source,
};

function pointer({label, area, how, keys, tools, buttons}, tell, view) {
    const cursor = part("div", "cursor"), spoken = part("span", "unseen");
    const surface = part("div", "surface", cursor, spoken);
    Object.assign(surface, {tabIndex: 0, role: "application", ariaLabel: `${label}. ${keys}`});
    spoken.ariaLive = "polite";
    const [left, bottom, width, height] = area.map(percent);
    Object.assign(surface.style, {left, bottom, width, height});
    view.stage.append(surface);
    view.stage.after(part("p", "keys", `${label}: ${keys}`));

    let held = null;
    const at = event => {
        const {left, bottom, width, height} = surface.getBoundingClientRect();
        return [(event.clientX - left) / width, (bottom - event.clientY) / height];
    };
    surface.onpointerdown = event => {
        if (event.button !== 0 || held !== null) return;
        surface.setPointerCapture(held = event.pointerId);
        const reach = (event.pointerType === "touch" ? 22 : 10) * view.scale();
        tell("press", {at: at(event), reach});
    };
    surface.onpointermove = event => {
        if (event.pointerId === held) tell("drag", {at: at(event)});
    };
    surface.onpointerup = surface.onpointercancel = event => {
        if (event.pointerId !== held) return;
        held = null;
        tell("release");
    };
    surface.onkeydown = event => {
        const key = event.key === " " ? "Enter" : event.key.replace(/^.$/, k => k.toLowerCase());
        if (!KEYS.test(key) || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        tell("key", {key, shift: event.shiftKey});
    };

    const name = `tool-${Math.random()}`;
    const radios = tools.map((_, index) =>
        make("input", {type: "radio", name, onchange: () => tell("tool", {index})}));
    const element = part(
        "div", "row",
        make("span", {}, make("b", {}, `${label}. `), how),
        ...radios.map((radio, index) => make("label", {}, radio, ` ${tools[index]}`)),
        ...buttons.map(action => button({reset: "Start again", clear: "Clear"}[action], () => tell(action))),
    );
    const show = state => {
        [cursor.style.left, cursor.style.bottom] = state.cursor.map(percent);
        setText(spoken, state.spoken);
        if (radios.length) radios[state.tool].checked = true;
    };
    return {element, show};
}

function source({live, size: [width, height], rate, megabytes}, tell, view) {
    const video = make("video", {muted: true, playsInline: true, hidden: true, width: 320});
    const sign = Object.assign(part("span", "on", "● The camera is on"), {hidden: true});
    const file = make("input", {type: "file", hidden: true, onchange: chosen});
    const power = button("", () => running === "camera" ? stop() : turnOn());
    const take = button("Take the picture", takeOne);
    const play = button("", () => running === "clip" ? stop() : playClip());
    // Each start or stop begins a new turn, which ends the loop of the turn before.
    let running = null, stream = null, turn = 0;

    function begin(what) {
        stream?.getTracks().forEach(track => track.stop());
        stream = video.srcObject = null;
        if (running) tell("stop");
        running = what;
        sign.hidden = take.hidden = video.hidden = true;
        power.textContent = what === "camera" ? "Turn the camera off" : "Turn the camera on";
        play.textContent = what === "clip" ? "Stop the clip" : "Play the clip";
        play.hidden = !rate;
        return ++turn;
    }

    function stop(why) {
        if (why && running === "camera") view.warn(why);
        begin(null);
    }

    async function turnOn() {
        const mine = begin("camera");
        view.warn("");
        try {
            const opened = await navigator.mediaDevices.getUserMedia({video: {width, height}});
            if (mine !== turn) return opened.getTracks().forEach(track => track.stop());
            stream = video.srcObject = opened;
            stream.getVideoTracks()[0].onended = () => stop("The camera was disconnected.");
            sign.hidden = false;
            take.hidden = video.hidden = live;
            await video.play();
        } catch (error) {
            if (mine !== turn) return;
            const cause = {
                NotAllowedError: "Permission to use the camera was refused.",
                NotReadableError: "The camera would not start: another program may be using it.",
                TypeError: "A browser gives the camera only to a page at https:// or localhost.",
            }[error.name] ?? "No camera was found.";
            stop(`${cause} ${rate ? "Here is a clip; or choose" : "Choose"} a picture instead.`);
            return rate && playClip();
        }
        let answered = null;
        while (mine === turn) {
            if (!view.isShown()) return stop("The camera went off when it was put out of sight.");
            if (!live) {
                await pause(200);
                continue;
            }
            // Encode this frame while Python is still at work on the one before.
            const content = grab().toDataURL("image/jpeg", 0.9).split(",")[1];
            await answered;
            if (mine !== turn) return;
            answered = tell("frame", {content});
            await pause(1000 / 30);
        }
    }

    async function playClip() {
        const mine = begin("clip");
        while (mine === turn) {
            if (!view.isShown()) return stop();
            await Promise.all([tell("play"), pause(1000 / rate)]);
        }
    }

    function grab() {
        const canvas = make("canvas", {width: video.videoWidth, height: video.videoHeight});
        canvas.getContext("2d", {willReadFrequently: true}).drawImage(video, 0, 0);
        return canvas;
    }

    function takeOne() {
        grab().toBlob(blob => send(blob, "camera picture"), "image/jpeg", 0.95);
        stop();
        power.focus();
    }

    function chosen() {
        const [picture] = file.files;
        file.value = "";
        if (!picture) return;
        stop();
        if (picture.size <= megabytes * 2 ** 20) return send(picture, picture.name);
        view.warn(`'${picture.name}' is over ${megabytes} MB. Choose a smaller file.`);
    }

    async function send(blob, name) {
        const mine = turn;
        for (let offset = 0; offset === 0 || offset < blob.size; offset += PART_BYTES) {
            const reader = new FileReader();
            reader.readAsDataURL(blob.slice(offset, offset + PART_BYTES));
            await new Promise(resolve => reader.onloadend = resolve);
            if (mine !== turn) return;
            if (reader.error) return view.warn(`'${name}' could not be opened.`);
            await tell("part", {offset, content: reader.result.split(",")[1] ?? ""});
        }
        if (mine === turn) tell("file", {name});
    }

    stop();
    const choose = button("Choose a picture", () => file.click());
    const buttons = part("div", "row", power, take, play, choose, file, sign);
    return {element: part("div", "row", buttons, video), stop};
}

// A screen reader would repeat text that is set again.
function setText(element, text = "") {
    if (element.textContent !== text) element.textContent = text;
}

function render({model, el}) {
    const page = model.get("_page"), id = Math.random();
    const picture = make("img", {draggable: false});
    const stage = part("div", "stage", picture), panel = part("fieldset", "controls");
    const status = part("p", "status"), problem = part("p", "problem"), reading = part("p", "unseen");
    const root = part("div", "widget", panel, stage, problem, status, reading);
    stage.style.width = `${page.width}px`;
    status.role = "status";
    problem.role = "alert";
    // Titles that change with every frame of a camera would never stop being read out.
    reading.ariaLive = page.controls.some(control => control.live) ? "off" : "polite";
    el.append(root);

    // One message is out at a time. Whatever happens meanwhile waits, and goes as the next.
    let waiting = [], out = null, timers = [], isOver = false;

    function flush() {
        [out, waiting] = [waiting, []];
        timers = [
            setTimeout(setText, LATE_MS, status, "Working…"),
            setTimeout(() => {
                setText(status, WAITING);
                stopSources("The camera went off, as Python is not answering.");
            }, SILENT_MS),
        ];
        try {
            model.send({from: id, events: out.flatMap(({event}) => event ?? [])});
        } catch {
            end();
        }
    }

    // Resolves when Python has answered.
    const tell = event => new Promise(resolve => {
        if (isOver) return;
        if (event && !ONGOING.includes(event.action)) view.warn("");
        waiting.push({event, resolve});
        if (!out) flush();
    });

    function show(answer) {
        if (answer.to === id) {
            timers.forEach(clearTimeout);
            out.forEach(({resolve}) => resolve());
            out = null;
            if (waiting.length) flush();
        }
        if (picture.src !== answer.picture) {
            picture.src = answer.picture;
            if (problem.textContent.startsWith("No picture")) view.warn("");
        }
        picture.alt = answer.alt;
        setText(status, answer.status);
        setText(reading, answer.reading);
        if (answer.problem) view.warn(answer.problem);
        // While the learner is ahead of Python, its states would pull the controls back.
        if (!out) controls.forEach(({name, show}) => show?.(answer.states[name]));
    }

    const stopSources = why => controls.forEach(control => control.stop?.(why));

    function end() {
        isOver = panel.disabled = stage.inert = true;
        timers.forEach(clearTimeout);
        stopSources();
        setText(status);
        view.warn(RUN_AGAIN);
    }

    const view = {
        stage,
        warn: text => setText(problem, text),
        scale: () => page.width / stage.clientWidth,
        isShown: () => root.checkVisibility?.() ?? root.isConnected,
    };
    const controls = page.controls.map(({name, kind, ...appearance}) => {
        const tellOf = (action, details) => tell({control: name, action, ...details});
        return {name, ...CONTROLS[kind](appearance, tellOf, view)};
    });
    panel.append(...controls.map(control => control.element));
    // Or JupyterLab takes the keys: "m" would turn the cell into Markdown.
    for (const element of root.querySelectorAll("button, input, select, [tabindex]")) {
        element.dataset.lmSuppressShortcuts = "true";
    }

    model.on("msg:custom", show);
    model.on("comm_live_update", end);
    model.on("comm:close", end);
    show(page.first);
    // After a reload, Python has moved on from the first picture. No one is waiting for this.
    try {
        model.send({from: null, events: []});
    } catch {
        end();
    }
    return end;
}

export default {render};
