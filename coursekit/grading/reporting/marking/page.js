"use strict";
// Every keystroke goes to the browser's storage. "Save marks" writes the file that `grade` reads.

const $ = id => document.getElementById(id);
const { about, questions } = JSON.parse($("data").textContent);
const LETTERS = "abcdefghijklm";

// Each answer has its own item, so two tabs never undo each other's work.
const prefix = `coursekit ${JSON.stringify([about.assignment, about.marker])} `;
const unstored = new Map();

function recall(name) {
    if (unstored.has(name)) return unstored.get(name);
    try {
        return JSON.parse(localStorage.getItem(prefix + name));
    } catch {
        return null;
    }
}

function store(name, value) {
    try {
        localStorage.setItem(prefix + name, JSON.stringify(value));
        unstored.delete(name);
    } catch {
        unstored.set(name, value);
    }
}

const browser = recall("browser") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
store("browser", browser);

const all = questions.flatMap(question => question.answers.map(answer => ({ ...answer, question })));
let position = Math.max(0, all.findIndex(answer => answer.name === recall("position")));

// What was typed here, unless `grade` has taken it since.
function entryFor(answer) {
    const entry = recall(answer.name);
    return entry && entry.time > (answer.taken[browser] ?? 0) ? entry : null;
}

const shown = answer => entryFor(answer) ?? answer;
const entries = () => all.map(entryFor).filter(Boolean);
const countUnsaved = () => entries().filter(entry => entry.time > (recall("saved") ?? 0)).length;

function flagOf(answer) {
    const entry = entryFor(answer);
    if (entry && entry.key.split("-")[1] !== answer.key.split("-")[1]) {
        return "The answer has changed since you marked it. Type the mark again.";
    }
    if (!answer.check || (entry?.isChecked && entry.seen === answer.seen)) return "";
    return `${answer.check} To do that here, type the mark again.`;
}

const needsWork = answer => shown(answer).mark === "" || flagOf(answer) !== "";

// Return the mark in the box, "" if there is none, or null if it is not a possible mark.
function typedMark() {
    const text = $("mark").value.trim().replace(",", ".");
    if (text === "") return "";
    const isNumber = /^(\d+\.?\d*|\.\d+)$/.test(text);
    return isNumber && Number(text) <= all[position].question.points ? String(Number(text)) : null;
}

function note(isMark) {
    const answer = all[position];
    const earlier = entryFor(answer);
    // A new comment alone does not vouch for a mark that was given to another version.
    const basis = !isMark && earlier ? earlier : {
        key: answer.key,
        out_of: answer.question.points,
        seen: answer.seen,
        isChecked: isMark,
    };
    const times = [recall(answer.name)?.time, answer.taken[browser], recall("saved")];
    const time = Math.max(Date.now(), ...times.map(each => (each ?? 0) + 1));
    store(answer.name, { ...basis, mark: typedMark() ?? "", comment: $("comment").value, time });
    showStanding();
}

function reusableComments() {
    const { question } = all[position];
    const name = `comments ${question.title}`;
    const used = question.answers.flatMap(answer => shown(answer).comment.split("\n"));
    const comments = [...new Set([...(recall(name) ?? []), ...used.map(line => line.trim())])].filter(Boolean);
    store(name, comments);
    return comments;
}

function toggleComment(comment) {
    const lines = $("comment").value.split("\n").filter(line => line.trim());
    const others = lines.filter(line => line.trim() !== comment);
    $("comment").value = (others.length < lines.length ? others : [...lines, comment]).join("\n");
    note(false);
    $("mark").focus();
}

function showStanding() {
    const answer = all[position];
    const { answers, points } = answer.question;
    const number = answers.findIndex(each => each.name === answer.name) + 1;
    const left = all.filter(needsWork).length;
    $("progress").textContent = `Answer ${number} of ${answers.length}. ${left} left to mark in all.`;
    $("flag").textContent = flagOf(answer);
    $("problem").textContent = typedMark() === null ? `The mark should be a number from 0 to ${points}.` : "";
    const unsaved = countUnsaved();
    $("unsaved").textContent = (unsaved ? `${unsaved} not yet in a saved file.` : "")
        + (unstored.size ? " This browser is keeping nothing, so save before you close the page." : "");
}

function show() {
    const answer = all[position];
    const { question } = answer;
    store("position", answer.name);
    $("question").selectedIndex = questions.indexOf(question);
    // `grade` has cleaned this HTML, and the page's policy lets no other script run.
    $("prompt").innerHTML = question.prompt;
    $("rubric").innerHTML = question.rubric;
    $("answer").innerHTML = answer.html;
    $("answer").className = question.kind;
    $("answer").scrollTop = 0;
    $("points").textContent = question.points;
    $("notebook").href = answer.notebook;
    $("notebook").hidden = !answer.notebook;
    $("mark").value = shown(answer).mark;
    $("comment").value = shown(answer).comment;
    $("reusable").replaceChildren(...reusableComments().map((comment, index) => {
        const button = document.createElement("button");
        button.textContent = index < LETTERS.length ? `${LETTERS[index]}: ${comment}` : comment;
        button.onclick = () => toggleComment(comment);
        return button;
    }));
    showStanding();
    $("mark").focus();
    $("mark").select();
}

function goTo(index) {
    if (typedMark() === null) {
        $("question").selectedIndex = questions.indexOf(all[position].question);
        $("mark").select();
        return;
    }
    if (index >= 0 && index < all.length) position = index;
    show();
}

function goToQuestion(index) {
    goTo(all.findIndex(answer => answer.question === questions[index % questions.length]));
}

function goToUnmarked() {
    const later = all.findIndex((answer, index) => index > position && needsWork(answer));
    goTo(later >= 0 ? later : all.findIndex(needsWork));
}

function save() {
    const marks = all.map(answer => recall(answer.name)).filter(Boolean);
    const file = new Blob([JSON.stringify({ ...about, browser, marks }, null, 1)], { type: "application/json" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `marks-${about.assignment}-${about.marker}.json`;
    link.click();
    store("saved", Math.max(0, ...marks.map(entry => entry.time)));
    showStanding();
}

const KEYS = {
    Enter: event => goTo(position + (event.shiftKey ? -1 : 1)),
    ArrowDown: () => $("answer").scrollBy(0, 120),
    ArrowUp: () => $("answer").scrollBy(0, -120),
    u: goToUnmarked,
    q: () => goToQuestion($("question").selectedIndex + 1),
    n: () => all[position].notebook && $("notebook").click(),
    s: save,
};

function start() {
    $("question").append(...questions.map(question => new Option(question.title)));
    $("question").onchange = () => goToQuestion($("question").selectedIndex);
    $("previous").onclick = () => goTo(position - 1);
    $("next").onclick = () => goTo(position + 1);
    $("save").onclick = save;
    $("mark").oninput = () => note(true);
    $("comment").oninput = () => note(false);
    $("mark").onkeydown = event => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const action = KEYS[event.key] ?? (LETTERS.includes(event.key)
            && (() => $("reusable").children[LETTERS.indexOf(event.key)]?.click()));
        if (action) {
            event.preventDefault();
            action(event);
        }
    };
    $("comment").onkeydown = event => {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
            event.preventDefault();
            goTo(position + 1);
        }
    };
    addEventListener("storage", event => event.key === prefix + all[position].name && show());
    addEventListener("beforeunload", event => unstored.size && countUnsaved() && event.preventDefault());
    show();
}

if (all.length) start();
else $("answer").textContent = "There is nothing to mark yet.";
