"""Export the lessons' quizzes: as QTI 1.2 for Canvas, and as Moodle XML."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from coursekit.exercises.core import Question
from coursekit.exercises.core.feedback import marked_up
from coursekit.lessons import Lesson

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"


def write_quizzes(lessons: Sequence[Lesson], out: Path) -> list[Path]:
    """Write one file for each LMS, with a quiz or a category for each lesson."""
    out.mkdir(parents=True, exist_ok=True)
    canvas, moodle = out / "canvas_quizzes.zip", out / "moodle_questions.xml"
    manifest = Element("manifest", xmlns=_PACKAGE, identifier="coursekit")
    SubElement(manifest, "organizations")
    resources = SubElement(manifest, "resources")
    with zipfile.ZipFile(canvas, "w", zipfile.ZIP_DEFLATED) as package:
        for lesson in lessons:
            name = f"coursekit_{lesson.topic}"
            path = f"{name}/{name}.xml"
            resource = SubElement(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
            SubElement(resource, "file", href=path)
            package.writestr(path, _as_bytes(_assessment(name, lesson)))
        package.writestr("imsmanifest.xml", _as_bytes(manifest))
    moodle.write_bytes(_as_bytes(_moodle(lessons)))
    return [canvas, moodle]


def _assessment(name: str, lesson: Lesson) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    assessment = SubElement(root, "assessment", ident=name, title=_title(lesson))
    section = SubElement(assessment, "section", ident="root_section")
    for number, question in enumerate(lesson.quiz().questions, start=1):
        item = SubElement(section, "item", ident=f"{name}_{number}", title=f"Question {number}")
        _fill_item(item, question)
    return root


def _fill_item(item: Element, question: Question) -> None:
    about = _add(item, "itemmetadata/qtimetadata")
    for label, entry in ("question_type", "multiple_choice_question"), ("points_possible", "1"):
        field = _add(about, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)

    shown = _add(item, "presentation")
    _add(shown, "material/mattext", marked_up(question.text), texttype="text/html")
    response = _add(shown, "response_lid", ident="response1", rcardinality="Single")
    choices = _add(response, "render_choice")
    rules = _add(item, "resprocessing")
    _add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")

    idents = {}
    for number, (option, verdict) in enumerate(question.options, start=1):
        ident = idents[option] = f"{item.get('ident')}_{number}"
        choice = _add(choices, "response_label", ident=ident)
        _add(choice, "material/mattext", marked_up(option), texttype="text/html")
        rule = _when_chosen(rules, ident, go_on="Yes")
        _add(rule, "displayfeedback", feedbacktype="Response", linkrefid=f"{ident}_fb")
        feedback = _add(item, "itemfeedback", ident=f"{ident}_fb")
        _add(feedback, "flow_mat/material/mattext", marked_up(verdict), texttype="text/html")
    rule = _when_chosen(rules, idents[question.right[0]], go_on="No")
    _add(rule, "setvar", "100", action="Set", varname="SCORE")


def _when_chosen(rules: Element, ident: str, go_on: str) -> Element:
    rule = SubElement(rules, "respcondition", {"continue": go_on})
    _add(rule, "conditionvar/varequal", ident, respident="response1")
    return rule


def _moodle(lessons: Sequence[Lesson]) -> Element:
    root = Element("quiz")
    for lesson in lessons:
        category = _add(root, "question", type="category")
        _add(category, "category/text", f"$course$/top/{_title(lesson)}")
        for number, question in enumerate(lesson.quiz().questions, start=1):
            entry = _add(root, "question", type="multichoice")
            _add(entry, "name/text", f"{lesson.title}, question {number}")
            _add(_add(entry, "questiontext", format="html"), "text", marked_up(question.text))
            _add(entry, "single", "true")
            _add(entry, "shuffleanswers", "true")
            for option, verdict in question.options:
                percent = "100" if option == question.right[0] else "0"
                answer = _add(entry, "answer", fraction=percent, format="html")
                _add(answer, "text", marked_up(option))
                _add(_add(answer, "feedback", format="html"), "text", marked_up(verdict))
    return root


def _add(parent: Element, path: str, text: str | None = None, **attributes: str) -> Element:
    """Add nested elements, such as "name/text". The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def _title(lesson: Lesson) -> str:
    return f"Lesson {lesson.number}. {lesson.title}"


def _as_bytes(root: Element) -> bytes:
    return tostring(root, encoding="utf-8", xml_declaration=True)
