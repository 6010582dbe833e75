"""Read whose a file is from the name that Canvas or Moodle gave it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

CANVAS, MOODLE = "Canvas", "Moodle"

# Browsers add an extension of their own to a downloaded notebook.
NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?$", re.IGNORECASE)
# Jane Doe_1234_assignsubmission_file, as a folder or as the start of a file's name.
_MOODLE = re.compile(r"(?P<prefix>(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]*).*")
# doejane_LATE_1234_98765_file.ipynb, where 1234 is the user and 98765 the upload.
_CANVAS = (
    r"(?P<prefix>{name}(?P<late>LATE_|late_)?(?P<id>[1-9]\d*|anon_[A-Za-z0-9]{{5}})"
    r"(?:_(?P<upload>[1-9]\d*)(?=_.)|(?=_(?:text|link)\.html$)))_(?P<rest>.+)"
)
# Python's \w lacks the combining marks that Canvas keeps in Turkish, Hindi or Thai names.
_LETTER = r"[\w\x80-\U0010ffff]"
_CANVAS_PERSON = re.compile(_CANVAS.format(name=rf"(?:(?P<name>{_LETTER}*?)_)??"))
_CANVAS_NUMBERED_GROUP = re.compile(_CANVAS.format(name=rf"(?P<name>(?:{_LETTER}*?_)??\d+)_"))


@dataclass(frozen=True)
class Sender:
    """What a file's name says of whoever handed it in."""

    name: str = ""
    lms: str = ""
    lms_id: str = ""
    late: bool | None = None
    """None where the download does not say."""
    upload_id: str = ""
    """Canvas's number for the file. The members of a group share it."""
    prefix: str = ""
    """The start of the file's name, by which the LMS knows the submission."""

    @property
    def student(self) -> str:
        """The name in `grades.csv`."""
        return "_".join(filter(None, [self.name, self.lms_id]))

    @property
    def is_anonymous(self) -> bool:
        return self.lms_id.startswith("anon_")


def from_moodle(name: str) -> Sender | None:
    """Return the sender of a file or folder that Moodle named."""
    match = _MOODLE.fullmatch(name)
    return Sender(match["name"], MOODLE, match["id"], prefix=match["prefix"]) if match else None


def from_canvas(names: Sequence[str], known_ids: Collection[str]) -> dict[str, Sender]:
    """Return the sender of each file that Canvas named, unless they only look as if it had."""
    matches = [match for name in names if (match := _match_canvas(name, known_ids))]
    if 2 * len(matches) < len(names) or not _are_plausible(matches, known_ids):
        matches = [match for match in matches if match["id"] in known_ids and _is_long(match["id"])]
    return {
        m.string: Sender(
            m["name"] or "", CANVAS, m["id"], bool(m["late"]), m["upload"] or "", m["prefix"]
        )
        for m in matches
    }


def _match_canvas(name: str, known_ids: Collection[str]) -> re.Match[str] | None:
    """In team_1_101_9001_hw the user is 101, and so it is in doe_101_9001_1_hw."""
    person, group = _CANVAS_PERSON.fullmatch(name), _CANVAS_NUMBERED_GROUP.fullmatch(name)
    if not person or not group or person["late"]:
        return person
    if (person["id"] in known_ids) != (group["id"] in known_ids):
        return person if person["id"] in known_ids else group
    return group if _is_long(group["id"]) and not _is_long(person["id"]) else person


def _is_long(number: str) -> bool:
    """People number their teams and their homework with a digit or two."""
    return len(number) > 2


def _are_plausible(matches: list[re.Match[str]], known_ids: Collection[str]) -> bool:
    """Names such as lab_1_2_jane.ipynb and hw_1_20230145_a.ipynb have Canvas's form too."""
    users = {(match["id"], match["name"]) for match in matches}
    uploads = {(match["upload"], match["rest"]) for match in matches if match["upload"]}
    if len(dict(users)) < len(users) or len(dict(uploads)) < len(uploads):
        return False
    names = {name for _, name in users}
    if len(names) > 1 or all(user in known_ids or user.startswith("anon_") for user, _ in users):
        return True
    # All begin with one word, which is more likely the assignment's name than a student's.
    notebooks = Counter(match["id"] for match in matches if NOTEBOOK.search(match.string))
    return all(_is_long(user) and notebooks[user] <= 1 for user, _ in users)
