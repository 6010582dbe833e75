"""Whatever happens in a term, no typed mark is lost, and each total is what a fresh sum gives."""

import random
from dataclasses import dataclass

import pytest

from tests.grading.term import work

IDS = [101, 102, 103, 104]


@dataclass
class Pupil:
    """What should be true of a student, kept without any of the grader's code."""

    number: int
    name: str = "a"
    upload: int = 0
    factor: int = 0
    why: str = ""
    mark: float | None = None
    out_of: int = 0
    comment: str = ""
    override: str = ""
    override_name: str = ""

    @property
    def student(self):
        return f"{self.name}_{self.number}"

    def total(self, factor, written):
        if self.override == "excused" or self.mark is None or self.out_of != written:
            return None
        total = 4 * (self.factor == factor) + self.mark
        return {"": total, "-3": max(total - 3, 0), "-10%": total * 0.9}[self.override]


class Story:
    def __init__(self, term, lms, seed):
        self.term, self.lms, self.random = term, lms, random.Random(seed)
        self.pupils = [Pupil(number) for number in IDS]
        self.factor, self.written, self.n_uploads, self.downloads = 2, 2, 9000, []
        self.hand_in()

    def someone(self):
        return self.random.choice([pupil for pupil in self.pupils if pupil.upload])

    def download(self, pupils):
        forms = {
            "Canvas": "{0.student}_{0.upload}_lab.ipynb",
            "Moodle": "{0.student}_assignsubmission_file/lab.ipynb",
        }
        files = {forms[self.lms].format(p): work(p.factor, p.why) for p in pupils}
        self.downloads.append(self.term.download(files))

    def hand_in(self):
        chosen = self.random.sample(self.pupils, self.random.randint(1, 3))
        for pupil in chosen:
            pupil.upload = self.n_uploads = self.n_uploads + 1
            pupil.factor, pupil.why = self.random.choice([2, 3]), self.random.choice(["So.", "=1"])
        self.download(chosen)

    def rename(self):
        pupil = self.someone()
        pupil.name += self.random.choice("béя")
        self.download([pupil])

    def grade_an_old_download(self):
        self.term.source = self.random.choice(self.downloads)

    def mark(self):
        pupil = self.someone()
        pupil.mark, pupil.out_of = self.random.randint(0, 2 * self.written) / 2, self.written
        pupil.comment = self.random.choice(["", "Good, but\nshort", "-1 for units"])
        self.term.mark(pupil.student, mark=pupil.mark, comment=pupil.comment, check="")

    def override(self):
        pupil = self.someone()
        pupil.override = self.random.choice(["", "-3", "-10%", "excused"])
        pupil.override_name = pupil.student
        rows = [f"{p.override_name},total,{p.override}," for p in self.pupils if p.override]
        self.term.override(*rows)

    def spoil_the_sheet(self):
        rows = self.term.rows("marks.csv")
        self.random.shuffle(rows)
        rows[0].update(mark="", comment="")
        self.term.save("marks.csv", rows[: self.random.randint(1, len(rows))])

    def change_the_master(self):
        self.factor, self.written = self.random.choice([2, 3]), self.random.choice([2, 2, 5])
        self.term.set_master(factor=self.factor, written=self.written)

    def next_event(self):
        events = [self.hand_in, self.rename, self.grade_an_old_download, self.override]
        events += [self.spoil_the_sheet, self.change_the_master, *[self.mark] * 3]
        self.random.choice(events)()


@pytest.mark.parametrize("lms", ["Canvas", "Moodle"])
@pytest.mark.parametrize("seed", range(4))
def test_a_term(term, lms, seed):
    story, last = Story(term, lms, seed), {}
    roster = "Student,ID,Section\n" + "".join(f"Pupil,{number},A\n" for number in IDS)
    term.grade(roster=roster if lms == "Canvas" else None)
    for _ in range(30):
        story.next_event()
        said = term.grade()
        present = [pupil for pupil in story.pupils if pupil.upload]
        sheet = {row["student"]: row for row in term.rows("marks.csv")}
        totals = {name: float(cell) if cell else None for name, cell in term.column().items()}
        assert len(totals) == len(IDS if lms == "Canvas" else present)
        assert len(sheet) == len(term.pages()) == len(present)
        for pupil in present:
            row, total = sheet[pupil.student], pupil.total(story.factor, story.written)
            assert row["mark"] == ("" if pupil.mark is None else f"{pupil.mark:g}")
            assert row["comment"].removeprefix("'") == pupil.comment
            assert totals[pupil.student] == pytest.approx(total)
            if total != last.get(pupil.number):
                assert f"{pupil.student}: total" in said
            last[pupil.number] = total
            if lms == "Canvas" and total is not None:
                assert float(term.imported()[str(pupil.number)]) == pytest.approx(total)
