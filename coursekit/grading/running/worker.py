"""The student's process. It runs what it is sent, and knows no right answer.

Requests arrive as pickles, which is safe as the grader wrote them. Replies are lines of JSON.
"""

import json
import os
import pickle
import sys
import traceback
import types
import warnings
from typing import Any

from coursekit.grading.authoring.question import Question, collecting
from coursekit.grading.running import wire
from coursekit.grading.running.cells import Namespace, without_demonstrations
from coursekit.grading.running.libraries import run_cases


class Worker:
    def __init__(self, questions: list[Question]) -> None:
        # As in a kernel, the cells' variables are those of `__main__`.
        sys.modules["__main__"] = types.ModuleType("__main__")
        self.namespace = Namespace(vars(sys.modules["__main__"]))
        self.questions = questions

    def hello(self) -> dict[str, Any]:
        return {}

    def choose(self, sources: list[str], optional: set[str]) -> dict[str, Any]:
        return {"needed": without_demonstrations(sources, optional)}

    def cell(self, source: str, label: str) -> dict[str, Any]:
        try:
            self.namespace.run(source, label)
        except BaseException as error:
            return {"error": wire.text(traceback.format_exception_only(error)[-1].strip())}
        return {"error": ""}

    def call(self, name: str, cases: bytes, allowed: list[str], most_bytes: int) -> dict[str, Any]:
        if not callable(function := self.namespace.variables.get(name)):
            return {"missing": True}
        run = run_cases(function, pickle.loads(cases), allowed)
        attempts = [wire.pack(each, most_bytes) for each in run.attempts]
        return {"attempts": attempts, "library": run.library}

    def check(self, name: str) -> dict[str, Any]:
        if not callable(function := self.namespace.variables.get(name)):
            return {"missing": True}
        for question in reversed(self.questions):
            if question.name == name:
                question.function = function
                verdict = question.verdict()
                return {"status": verdict.status, "message": verdict.message}
        return {"status": "unchecked", "message": ""}


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever is printed is thrown away, and `input()` finds nothing to read.
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    warnings.simplefilter("ignore")
    sys.path.append(os.curdir)
    process = os.getpid()
    with collecting() as questions:
        worker = Worker(questions)
        while requests.peek(1):
            action, arguments = pickle.load(requests)
            reply = getattr(worker, action)(*arguments)
            if os.getpid() != process:  # The student forked, and only the original may answer.
                os._exit(0)
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
