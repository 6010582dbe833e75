"""The student's process. It runs what it is sent, and knows no right answer.

Requests arrive as pickles, which is safe as the grader wrote them. Replies are lines of JSON.
"""

import json
import os
import pickle
import sys
import traceback
import warnings
from typing import Any

from coursekit.grading.authoring.number import Number
from coursekit.grading.authoring.parts import as_number
from coursekit.grading.authoring.question import Question, collecting
from coursekit.grading.running import conditions, wire
from coursekit.grading.running.libraries import run_cases
from coursekit.grading.running.shell import Shell


class Worker:
    def __init__(self, questions: list[Question]) -> None:
        self.shell, self.questions = Shell.instance(), questions
        self.statements: dict[int, list[str]] = {}
        # As in a kernel, the cells' variables are those of `__main__`.
        sys.modules["__main__"] = self.shell.user_module

    def hello(self) -> dict[str, Any]:
        return {}

    def split(self, cell: int, source: str) -> dict[str, Any]:
        self.statements[cell] = self.shell.split(source)
        return {"count": len(self.statements[cell])}

    def run(self, cell: int, statement: int) -> dict[str, Any]:
        try:
            self.shell.run(self.statements[cell][statement])
        except BaseException as error:
            return {"error": wire.text(traceback.format_exception_only(error)[-1].strip())}
        return {}

    def call(self, name: str, cases: bytes, allowed: list[str], most_bytes: int) -> dict[str, Any]:
        if not callable(function := self.shell.user_ns.get(name)):
            return {"missing": True}
        run = run_cases(function, pickle.loads(cases), allowed)
        return {
            "attempts": [wire.pack(each, most_bytes) for each in run.attempts],
            "library": run.library,
            "error": wire.text(next((each.error for each in run.attempts if each.error), "")),
        }

    def read(self, name: str) -> dict[str, Any]:
        if name not in self.shell.user_ns:
            return {"missing": True}
        return {"number": as_number(self.shell.user_ns[name])}

    def check(self, name: str) -> dict[str, Any]:
        question = next((each for each in reversed(self.questions) if each.name == name), None)
        function = self.shell.user_ns.get(name)
        if not (callable(function) or isinstance(question, Number)):
            return {"missing": True}
        if not question:
            return {"status": "unchecked"}
        if callable(function) and not isinstance(question, Number):
            question.function = function
        verdict = question.verdict()
        error = verdict.evidence.get("Your error", "").rpartition("\n")[2]
        return {"status": verdict.status, "message": verdict.message, "error": error}


def main(imitate: dict[str, Any] | None) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    process = os.getpid()
    with collecting() as questions:
        worker = Worker(questions)
        # Whatever is printed is thrown away, and `input()` finds nothing to read.
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        warnings.simplefilter("ignore")
        conditions.make_repeatable()
        if imitate:
            sys.addaudithook(conditions.Imitation(**imitate).on_event)
        sys.path.append(os.curdir)
        while requests.peek(1):
            action, arguments = pickle.load(requests)
            reply = getattr(worker, action)(*arguments)
            if os.getpid() != process:  # The student forked, and only the original may answer.
                os._exit(0)
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
