"""How results leave the student's process: as JSON and raw numbers, never as a pickle."""

import base64
import re
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from coursekit.exercises.core.attempt import Attempt

_MOST_PARTS = 16
_LONGEST_TEXT = 1500
_PLAIN_DTYPE = re.compile(r"[<>|][biufcU]\d{1,4}")


def pack(outcome: Attempt, most_bytes: int) -> dict[str, Any]:
    """Return an attempt as JSON data. An array of over `most_bytes` is only described."""
    value = outcome.value
    if isinstance(value, tuple | list) and len(value) <= _MOST_PARTS:
        kind = "tuple" if isinstance(value, tuple) else "list"
        packed = {kind: [_pack_part(part, most_bytes) for part in value]}
    else:
        packed = _pack_part(value, most_bytes)
    return asdict(replace(outcome, value=packed, error=outcome.error[:_LONGEST_TEXT]))


def _pack_part(value: Any, most_bytes: int) -> dict[str, Any]:
    if value is None:
        return {}
    try:
        array = np.asarray(value)
        array = np.array(array.tolist()) if array.dtype == object else array
    except ValueError:
        return {"other": "pieces of different shapes"}
    if not _PLAIN_DTYPE.fullmatch(array.dtype.str):
        return {"other": type(value).__name__}
    if array.nbytes > most_bytes:
        return {"other": f"a huge array of shape {array.shape}"}
    data = base64.b64encode(array.tobytes()).decode()
    return {"dtype": array.dtype.str, "shape": array.shape, "data": data}


def unpack(packed: Any, n_arguments: int) -> Attempt:
    """Rebuild an attempt from data that may be forged. Nonsense raises an ordinary error."""
    value, changed = packed["value"], packed["changed_input"]
    if kind := next((kind for kind in (tuple, list) if kind.__name__ in value), None):
        value = kind(map(_unpack_part, value[kind.__name__][:_MOST_PARTS]))
    else:
        value = _unpack_part(value)
    return Attempt(
        value,
        text(packed["error"]),
        tuple(map(text, packed["error_lines"][-10:])),
        None if changed is None else range(n_arguments)[int(changed)],
        text(packed["printed"]),
    )


def _unpack_part(packed: Any) -> Any:
    if not packed:
        return None
    if "other" in packed:
        # The checks name the type of whatever is not an array, so a stand-in carries that name.
        name = text(packed["other"])[:80]
        return type(name, (), {"__repr__": lambda _: f"<{name}>"})()
    if not _PLAIN_DTYPE.fullmatch(packed["dtype"]):
        raise ValueError("not a plain dtype")
    array = np.frombuffer(base64.b64decode(packed["data"]), packed["dtype"])
    if array.dtype.kind == "U":
        array.tobytes().decode("utf-32-be" if packed["dtype"][0] == ">" else "utf-32-le")
    array = array.reshape(packed["shape"])
    return array if array.ndim else array.item()


def text(value: Any) -> str:
    """Return a short string that any file can hold."""
    return str(value)[:_LONGEST_TEXT].encode(errors="replace").decode().replace("\0", "")
