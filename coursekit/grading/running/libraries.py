"""Notice when an answer hands its work to a library that the question does not allow."""

import contextlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from coursekit.exercises.core import Case
from coursekit.exercises.core.attempt import Attempt, attempt

# The libraries that could do a question's work.
WATCHED = ("coursekit", "sklearn", "scipy", "skimage", "PIL", "ot", "cv2", "torch", "pandas")
# Importing a library is not yet using it, and nor is drawing or showing progress.
_ALWAYS = ("importlib._bootstrap", "matplotlib", "coursekit.plots", "coursekit.progress")
# The answer's `print` and `%time` pass through these.
_PLUMBING = (attempt.__module__, "coursekit.grading.running.cells")


@dataclass(frozen=True)
class Run:
    """What became of one function on a list of cases."""

    attempts: list[Attempt] = field(default_factory=list)
    library: str = ""
    """A library that it used without leave."""
    stopped: str = ""
    """Why there are no attempts: "ran for more than 30 s", say."""


def run_cases(function: Callable[..., Any], cases: Sequence[Case], allowed: Sequence[str]) -> Run:
    """Call `function` on each case, and watch which libraries it calls."""
    watch = _Watch(allowed)

    def watched(*inputs: Any) -> Any:
        previous = sys.gettrace()
        sys.settrace(watch.on_call)
        try:
            return function(*inputs)
        finally:
            sys.settrace(previous)

    watched.__wrapped__ = function  # type: ignore[attr-defined]
    attempts = [attempt(watched, case) for case in cases]
    return Run(attempts, watch.found)


class _Watch:
    def __init__(self, allowed: Sequence[str]) -> None:
        self.found = ""
        self.harmless: set[CodeType] = set()
        things = [pkgutil.resolve_name(name) for name in allowed if "." in name]
        modules = [name for name in allowed if "." not in name]
        modules += [thing.__name__ for thing in things if inspect.ismodule(thing)]
        self.modules = tuple(f"{name}." for name in [*modules, *_ALWAYS])
        self.classes = tuple(filter(inspect.isclass, things))
        self.functions = {thing.__code__ for thing in filter(inspect.isfunction, things)}

    def on_call(self, frame: FrameType, event: str, argument: Any) -> None:
        if self.found or frame.f_code in self.harmless:
            return
        module = _module(frame)
        library = module.partition(".")[0]
        if library in WATCHED and module not in _PLUMBING:
            if not any(map(self._is_allowed, _callers(frame))):
                self.found = library
            return
        self.harmless.add(frame.f_code)
        if module == "__main__":
            homes = (home for home in _compiled_callees(frame) if not self._is_within(home))
            self.found = next(homes, "").partition(".")[0]

    def _is_within(self, module: str) -> bool:
        return f"{module}.".startswith(self.modules)

    def _is_allowed(self, frame: FrameType) -> bool:
        return (
            self._is_within(_module(frame))
            or frame.f_code in self.functions
            or frame.f_code.co_name == "__del__"
            or (bool(self.classes) and isinstance(frame.f_locals.get("self"), self.classes))
        )


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _callers(frame: FrameType | None) -> Iterator[FrameType]:
    """Yield the libraries' frames from this one back to the learner's own code."""
    while frame and _module(frame) not in ("__main__", __name__):
        # NumPy is passed over, or `np.apply_along_axis` would excuse whatever it is given.
        if _module(frame).partition(".")[0] in (*WATCHED, "importlib", "matplotlib"):
            yield frame
        frame = frame.f_back


def _compiled_callees(frame: FrameType) -> Iterator[str]:
    """Yield the modules of the compiled routines that this code names, as they leave no frame."""
    names = frame.f_code.co_names
    things = [frame.f_globals.get(name, sys.modules.get(name)) for name in names]
    for name in set(names) & {"scipy.special", "scipy.spatial"}:
        with contextlib.suppress(ImportError):
            things.append(pkgutil.resolve_name(name))
    seen = set()
    for thing in things:  # The list grows, to follow `scipy.special.xlogy` dot by dot.
        if isinstance(thing, ModuleType):
            if thing not in seen and thing.__name__.partition(".")[0] in WATCHED:
                seen.add(thing)
                things += [vars(thing).get(name) for name in names]
        elif isinstance(thing, np.ufunc):
            if thing.__name__ in vars(sys.modules.get("scipy.special._ufuncs", sys)):
                yield from ["scipy.special"] * (thing is not vars(np).get(thing.__name__))
        elif inspect.isroutine(thing) or inspect.isclass(thing):
            home = getattr(thing, "__module__", None) or ""
            file = getattr(sys.modules.get(home), "__file__", None) or ""
            if home.partition(".")[0] in WATCHED and not file.endswith(".py"):
                yield home
