"""The hub's settings and Binder's files. `python -m benchmarks.hub` runs a real hub."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from traitlets.config.loader import PyFileConfigLoader

ROOT = Path(__file__).parents[2]
REPORT_THREADS = (
    "import joblib, sklearn.cluster, threadpoolctl;"
    "print({joblib.cpu_count(), *(p['num_threads'] for p in threadpoolctl.threadpool_info())})"
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="hubs and Binder run on Linux")


@pytest.fixture(scope="module")
def hub():
    return PyFileConfigLoader("jupyterhub_config.py", str(ROOT / "hub")).load_config()


def output_of(command, **variables):
    bare = {k: v for k, v in os.environ.items() if not k.endswith("_THREADS")}
    return subprocess.check_output(command, env=bare | variables, text=True)


def test_the_hub_listens_on_loopback_and_admits_one_group_by_password(hub):
    assert hub.JupyterHub.bind_url.startswith("http://127.0.0.1:")
    assert hub.JupyterHub.authenticator_class == "pam"
    assert hub.PAMAuthenticator == {"allowed_groups": {"learners"}}
    assert "Authenticator" not in hub


def test_signing_in_gives_a_private_copy_then_starts_the_server(hub, tmp_path):
    (tmp_path / "jupyterhub-singleuser").symlink_to(shutil.which("echo"))
    path = os.pathsep.join([str(tmp_path), sysconfig.get_path("scripts")])
    printed = output_of([*hub.Spawner.cmd, "--one option"], HOME=str(tmp_path), PATH=path)
    assert printed.endswith("\n--one option\n")
    first = tmp_path / hub.Spawner.default_url.removeprefix("/lab/tree/")
    assert first.stat().st_mode & 0o077 == 0


def test_a_learner_has_one_thread_on_the_hub_and_on_binder(hub):
    report = [sys.executable, "-c", REPORT_THREADS]
    assert output_of(report, **hub.Spawner.environment) == "{1}\n"
    assert output_of([ROOT / ".binder" / "start", *report]) == "{1}\n"
