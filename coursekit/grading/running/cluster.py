"""Send the submissions to a Dask cluster, in place of this machine's cores."""

import contextlib
import importlib
from collections.abc import Iterator

from joblib import parallel_config

from coursekit.grading.errors import GradingError


@contextlib.contextmanager
def on_dask(address: str) -> Iterator[None]:
    """Meanwhile, joblib's work goes to the scheduler at `address`."""
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise GradingError("--dask needs Dask: pip install distributed") from None
    with distributed.Client(address), parallel_config(backend="dask"):
        yield
