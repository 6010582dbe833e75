"""What code in the sandbox can reach. Every file and server here is the test's own."""

import shutil
import socket
import sys
import time
from dataclasses import replace

import psutil
import pytest

from coursekit.grading.errors import GradingError
from coursekit.grading.running import bubblewrap
from coursekit.grading.running import sandbox as sandbox_module
from coursekit.grading.running.sandbox import Sandbox
from coursekit.grading.running.session import Code, Session
from tests.grading.notebooks import ROOT


def faults_of(sandbox, *sources, data=None):
    """Run cells, and return what went wrong in each."""
    cells = [Code(number, source) for number, source in enumerate(sources, start=1)]
    with Session(cells, sandbox, data) as session:
        session.ask("hello", seconds=5)
        return [session.faults.get(cell, "") for cell in cells]


def test_it_finds_no_master_and_no_classmate(sandbox, master, tmp_path, monkeypatch):
    classmate = tmp_path / "classmate.ipynb"
    classmate.write_text("{}")
    monkeypatch.setenv("MOCK_TOKEN", "1")
    # In a checkout, the tests lie beside the package just as the assignments do.
    paths = [master.path, classmate, ROOT / "tests/conftest.py", ROOT / "pyproject.toml"]
    cells = [f"open({str(path)!r})" for path in paths] + ["import os; os.environ['MOCK_TOKEN']"]
    assert faults_of(Sandbox("none"), *cells) == [""] * 5
    *files, variable = faults_of(sandbox, *cells)
    assert all("FileNotFoundError" in fault for fault in files)
    assert "KeyError" in variable


def test_private_files_among_pythons_own_are_covered(sandbox, tmp_path, monkeypatch):
    library = tmp_path / "lib"
    (library / "class").mkdir(parents=True)
    for name in ["class/master", "class.zip", "public"]:
        (library / name).write_text("text")
    needed = [*sandbox_module._needed_by_python(), library]
    monkeypatch.setattr(sandbox_module, "_needed_by_python", lambda: needed)
    covered = replace(sandbox, private=(library / "class", library / "class.zip"))
    names = ["class/master", "class.zip", "public"]
    faults = faults_of(covered, *(f"assert open('{library / name}').read()" for name in names))
    assert list(map(bool, faults)) == [True, True, False]


def test_it_changes_nothing_outside_its_own_folder(sandbox, tmp_path):
    data = tmp_path / "data"
    data.mkdir(mode=0o777)
    (data / "given.txt").write_text("given")
    (data / "given.txt").chmod(0o666)
    faults = faults_of(
        sandbox,
        "assert open('data/given.txt').read() == 'given'; open('data/given.txt', 'w').write('x')",
        "open('mine.txt', 'w').write('x')",
        f"open('{data}/given.txt', 'w')",
        f"import os; os.makedirs('{tmp_path}', exist_ok=True); open('{tmp_path}/new', 'w')",
        f"import os; assert os.statvfs('{sandbox_module.PACKAGE}').f_flag & os.ST_RDONLY",
        data=data,
    )
    assert [faults[0], faults[1], faults[4]] == ["", "", ""]
    assert "Read-only" in faults[2]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["data", "given.txt"]
    assert (data / "given.txt").read_text() == "given"
    assert "FileNotFoundError" in faults_of(sandbox, "open('mine.txt')")[0]


def test_it_has_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        call = f"import socket; socket.create_connection({server.getsockname()}, 1)"
        assert "ConnectionRefusedError" in faults_of(sandbox, call)[0]
        assert faults_of(Sandbox("none"), call) == [""]


def test_processes_and_disk_are_limited(sandbox):
    spawn = "import subprocess\nmade = [subprocess.Popen(['sleep', '5']) for _ in range(20)]"
    fill = "for n in range(14): open(f'{n}', 'wb').write(bytes(10_000_000))"
    processes, disk = faults_of(sandbox, spawn, fill)
    assert "BlockingIOError" in processes
    assert "No space left" in disk


def test_memory_is_limited_over_all_processes_together(sandbox):
    share_out = """
import os, time
for _ in range(4):
    if not os.fork():
        hoard = b"x" * 200_000_000
        time.sleep(4)
        os._exit(0)
os.wait()
"""
    assert faults_of(sandbox, share_out) == ["needed more than 600 MB of memory"]


def test_no_process_outlives_its_submission(sandbox):
    detach = "import subprocess; subprocess.run('setsid sleep 20 &', shell=True)"
    with Session([Code(1, detach)], sandbox, None) as session:
        session.ask("hello", seconds=5)
        started = sandbox_module.family(session._channel.process)
        time.sleep(0.2)
        assert "sleep" in [process.name() for process in started]
    assert psutil.wait_procs(started, timeout=5)[1] == []


def test_a_version_without_size_or_disable_userns_confines_as_well(sandbox, tmp_path, monkeypatch):
    old = tmp_path / "bwrap"
    old.write_text(f"""#!/bin/sh
case " $* " in
  *" --version "*) echo bubblewrap 0.6.1;;
  *" --size "* | *" --disable-userns "*) echo "bwrap: Unknown option" >&2; exit 1;;
  *) exec {shutil.which("bwrap")} "$@";;
esac
""")
    old.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    fill = "for n in range(14): open(f'{}/{{n}}', 'wb').write(bytes(10_000_000))"
    *disks, reading = faults_of(sandbox, *map(fill.format, [".", "/tmp"]), f"open('{old}')")
    assert all("No space left" in fault for fault in disks)
    assert "FileNotFoundError" in reading


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has bubblewrap.")
@pytest.mark.parametrize(("switch", "cure"), [("1", "apparmor_parser"), ("0", "In a container")])
def test_a_bubblewrap_that_is_refused_gets_its_own_cure(tmp_path, monkeypatch, switch, cure):
    refused = tmp_path / "bwrap"
    refused.write_text("#!/bin/sh\necho 'bwrap: uid map: Permission denied' >&2\necho 0.9.0")
    refused.chmod(0o755)
    (tmp_path / "switch").write_text(f"{switch}\n")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr(bubblewrap, "_APPARMOR_SWITCH", tmp_path / "switch")
    with pytest.raises(GradingError, match=rf"(?s)uid map.*{cure}") as caught:
        faults_of(Sandbox(), "pass")
    assert "apt install" not in str(caught.value)


@pytest.mark.parametrize("platform", ["darwin", "win32", sys.platform])
def test_without_a_sandbox_it_says_how_to_get_one(monkeypatch, tmp_path, platform):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("coursekit.grading.running.sandbox.sys.platform", platform)
    with pytest.raises(GradingError, match=r"(?s)apt install bubblewrap.*WSL.*--no-sandbox"):
        faults_of(Sandbox(), "pass")
