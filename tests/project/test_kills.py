import runpy
from pathlib import Path

kills = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "kills.py"))


def test_a_killed_process_loses_no_finished_edit(tmp_path):
    counts = kills["run"](tmp_path, kills=4, seed=1)
    assert {kind: (met["opened"], met["complete"]) for kind, met in counts.items()} == dict.fromkeys(
        ("import", "align", "edit", "merge"), (1, 1)
    )
