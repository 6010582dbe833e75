"""Measure the lessons' conclusions on real photographs: `python -m tools.conclusions [TOPIC ...]`.

It stores the scores, and fails if a conclusion does not hold.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

from coursekit import lessons
from coursekit.evaluate.conclusions import Conclusion

TOPICS = sorted(path.parent.name for path in Path(lessons.__file__).parent.glob("*/conclusions.py"))


def conclusions_of(topic: str) -> list[Conclusion]:
    module = import_module(f"coursekit.lessons.{topic}.conclusions")
    return [value for value in vars(module).values() if isinstance(value, Conclusion)]


def measure_and_store(conclusions: list[Conclusion]) -> bool:
    """Write one lesson's scores to its file, and return whether all its conclusions hold."""
    stored, verdicts = {}, []
    for conclusion in conclusions:
        scores = {name: round(float(score), 4) for name, score in conclusion.measure().items()}
        stored[conclusion.measure.__name__] = scores
        verdicts.append(conclusion.holds(scores))
        print("Holds:" if verdicts[-1] else "DOES NOT HOLD:", conclusion.statement, scores)
    text = json.dumps(stored, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
    conclusions[0].file.write_text(text, encoding="utf-8", newline="\n")
    return all(verdicts)


def main(topics: list[str]) -> None:
    if not set(topics) <= set(TOPICS):
        sys.exit(f"The lessons that have conclusions are: {', '.join(TOPICS)}.")
    failed = [topic for topic in topics or TOPICS if not measure_and_store(conclusions_of(topic))]
    if failed:
        sys.exit(f"A conclusion does not hold in: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
