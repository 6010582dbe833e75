from tools.handouts import ROOT, write_handouts


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_the_stored_handouts_are_those_of_todays_masters(tmp_path):
    write_handouts(tmp_path)
    fresh, stored = files_in(tmp_path), files_in(ROOT / "handouts")
    assert fresh
    stale = [name for name in fresh.keys() | stored.keys() if fresh.get(name) != stored.get(name)]
    assert stale == [], "run `make handouts`"
