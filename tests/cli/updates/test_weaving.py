import random

import nbformat
import pytest

from coursekit.cli.updates.folder import update_folder
from coursekit.cli.updates.placing import HEADING
from tests.cli.made_up import add, answer, edit, editing, exercise, publish, run_all, sources

NAME = "01_svm.ipynb"


@pytest.fixture
def lesson(originals, folder):
    """Publish a lesson with these cells, update the learner's folder, and return their copy."""

    def publish_and_update(*cells):
        publish({NAME: cells})
        update_folder(folder)
        nbformat.validate(nbformat.read(folder / NAME, 4))
        return folder / NAME

    return publish_and_update


def test_answers_edits_and_added_cells_keep_their_places(lesson):
    path = lesson("# Margins", "k = 3\nm = 1", "A widh margin", exercise("margin"))
    edit(path, 1, "k = 5\nm = 1")
    edit(path, 2, "A widh margin\n\nMy note")
    answer(path, "margin", "return k")
    add(path, 2, "mine = k + 1")
    lesson("# Margins", "New", "k = 3\nm = 2", "A wide margin", exercise("margin", about="Clear."))
    assert sources(path) == [
        *["# Margins", "New", "k = 5\nm = 2", "mine = k + 1", "A wide margin\n\nMy note"],
        exercise("margin", "return k", about="Clear."),
    ]
    assert run_all(path)["mine"] == 6


def test_a_split_lesson_shares_out_the_work(originals, folder):
    first = ["# Margins", "w = 2", exercise("margin")]
    second = ["## Lifting a plane", "gamma = 3", exercise("kernel")]
    publish({NAME: first + second})
    update_folder(folder)
    answer(folder / NAME, "margin", "return w")
    answer(folder / NAME, "kernel", "return gamma")
    add(folder / NAME, 5, "both = gamma * w")
    add(folder / NAME, 5, "twice = gamma * 2")
    publish({"02_svm.ipynb": first, "03_kernels.ipynb": second})
    update_folder(folder)
    assert run_all(folder / "02_svm.ipynb")["margin"](0) == 2
    variables = run_all(folder / "03_kernels.ipynb")
    assert (variables["kernel"](0), variables["twice"]) == (3, 6)
    assert sources(folder / "03_kernels.ipynb", "raw") == ["both = gamma * w"]


def test_a_namesake_in_another_lesson_does_not_get_the_answer(originals, folder):
    other = [exercise("blend", about="Mix the topics' word probabilities by a document's shares.")]
    publish({NAME: ["# Colour", exercise("blend")], "02_topics.ipynb": other})
    update_folder(folder)
    answer(folder / NAME, "blend", "return 1")
    publish({NAME: ["# Colour"], "02_topics.ipynb": other})
    update_folder(folder)
    assert sources(folder / "02_topics.ipynb") == other
    assert sources(folder / NAME, "raw") == [exercise("blend", "return 1")]


@pytest.mark.parametrize("new", [exercise("margin", parameters="w, rows"), exercise("other")])
def test_an_answer_to_a_changed_or_dropped_exercise_goes_to_the_end_once(lesson, new):
    path = lesson("# Margins", exercise("margin"))
    answer(path, "margin", "return 1")
    for title in ["# Margins", "# Wide margins"]:
        lesson(title, new)
        *given, heading, mine = sources(path)
        assert given == [title, new]
        assert heading.startswith(HEADING)
        assert [mine] == sources(path, "raw") == [exercise("margin", "return 1")]


@pytest.mark.parametrize(
    ("mine", "new"),
    [
        ("print(faces[0])", ["people = [1]", "Look"]),
        ("print(faces[0])", ["faces = 7", "Look"]),
        ("faces += [2]", ["faces = 7", "Look"]),
        ("size = 'big'", ["size = 1", "Look", "size + 1"]),
        ("print(faces[0", ["faces = [1]", "Look", "More"]),
    ],
)
def test_an_added_cell_that_would_stop_run_all_does_not_run(lesson, mine, new):
    path = lesson("faces = [1]", "Look")
    add(path, 2, mine)
    lesson(*new)
    assert sources(path, "raw") == [mine]
    run_all(path)


def test_an_edit_to_a_line_that_the_course_changed_leaves_the_correction_in_place(lesson):
    path = lesson("size = 3\nprint(size)")
    edit(path, 0, "size = 5\nprint(size)")
    lesson("size = 4\nprint(size)")
    assert sources(path, "code") == ["size = 4\nprint(size)"]
    assert sources(path, "raw") == ["size = 5\nprint(size)"]


def test_an_answer_takes_along_the_functions_and_imports_that_it_needs(lesson):
    path = lesson("import math", exercise("root"), exercise("length"))
    answer(path, "root", "return math.sqrt(rows)")
    answer(path, "length", "return root(rows)")
    lesson(exercise("length"))
    assert run_all(path)["length"](9) == 3


def test_a_retyped_answer_is_found_without_its_id(lesson):
    path = lesson("# Margins", exercise("margin"))
    with editing(path) as cells:
        del cells[1]
    add(path, 1, "def margin(rows):\n  return 4\nexercises.margin.check(margin)")
    lesson("# Margins", exercise("margin", about="Clear."))
    assert sources(path)[1] == exercise("margin", "return 4", about="Clear.")


def test_a_pasted_picture_stays_with_its_note(lesson):
    path, picture = lesson("# Margins"), {"a.png": {"image/png": "AAAA"}}
    add(path, 1, "My sketch: ![](attachment:a.png)")
    with editing(path) as cells:
        cells[1].attachments = picture
    lesson("# Kernels")
    assert nbformat.read(path, 4).cells[-1].attachments == picture


@pytest.mark.parametrize("seed", range(25))
def test_no_text_is_lost_and_run_all_works_whatever_the_course_becomes(originals, folder, seed):
    chance = random.Random(seed)
    words = ["mean", "face", "pixel", "bin", "vote", "word", "patch", "edge"]

    def any_course():
        exercises = chance.sample(words, 6)
        course = {}
        for topic in chance.sample(words, 3):
            cells = [exercise(f"find_{exercises.pop()}", parameters=chance.choice("aab"))]
            cells += [exercise(f"find_{exercises.pop()}", about=chance.choice(words))]
            cells += ["The " + " ".join(chance.sample(words, 2)) for _ in range(3)]
            cells += [f"{word} = {chance.randint(1, 2)}\n{word} + 1" for word in words[:3]]
            course[f"0{chance.randint(1, 3)}_{topic}.ipynb"] = chance.sample(cells, 6)
        return course

    written = []

    def work_in(path):
        for _ in range(chance.randint(0, 4)):
            texts, mine = sources(path), f"mine_{len(written)}_"
            position = chance.randrange(len(texts))
            above = "\n".join(texts[:position]) if HEADING not in "".join(texts) else ""
            value = chance.choice(["0", *(word for word in words if f"\n{word} + 1" in above)])
            if "raise NotImplementedError" in texts[position]:
                line = f"return {value}  # {mine}"
                edit(path, position, texts[position].replace("raise NotImplementedError", line))
            elif chance.random() < 0.5:
                line = f"{mine} = {value}"
                edit(path, position, f"{texts[position]}\n{line}")
            else:
                line = chance.choice([f"{mine} = {value}", f"Note {mine}"])
                add(path, position, line)
            written.append(line)

    for _ in range(4):
        publish(course := any_course())
        update_folder(folder)
        paths = sorted(folder.glob("*.ipynb"))
        assert [path.name for path in paths[1:]] == sorted(course)
        text = "\n".join(source for path in paths for source in sources(path))
        assert [line for line in written if line not in text] == []
        for path in paths[1:]:
            run_all(path)
            work_in(path)
