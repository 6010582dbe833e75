"""How the lessons run under test: offline, compared with their stored text, and once each."""

import os
import re
import tempfile
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import pytest

# IPython runs this in every kernel that a test starts.
OFFLINE = """
def _refuse_the_network(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        raise OSError(f"Lessons must run offline, but this one asked for {host}.")

__import__("sys").addaudithook(_refuse_the_network)
"""


def pytest_configure(config: pytest.Config) -> None:
    profile = tempfile.TemporaryDirectory()
    config.add_cleanup(profile.cleanup)
    startup = Path(profile.name, "profile_default", "startup")
    startup.mkdir(parents=True)
    (startup / "offline.py").write_text(OFFLINE)
    os.environ.update(IPYTHONDIR=profile.name, TQDM_DISABLE="1")

    from coursekit.datasets.public import PUBLIC_SETS  # Only now: tqdm reads its setting once.

    # With no address, a benchmark cannot be downloaded. Tests of downloading serve their own.
    PUBLIC_SETS.update({name: replace(each, url=None) for name, each in PUBLIC_SETS.items()})


def pytest_collectstart(collector: pytest.Collector) -> None:
    # Every HTML output has a plain-text twin, which nbval still compares.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if collector.path.match("notebooks/*.ipynb") and report.passed:
        from tests.lessons.harness.collecting import with_harness

        report.result = with_harness(collector, report.result)
    return report


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--lesson", metavar="TOPIC", help="Keep only one lesson's tests, as in pca.")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if topic := config.getoption("lesson"):
        name = re.compile(rf"[/\[.-](\d\d_)?{re.escape(topic)}[]/.-]")
        items[:] = [item for item in items if name.search(item.nodeid)]
