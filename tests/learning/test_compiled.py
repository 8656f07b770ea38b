import json
import os
import shutil
import subprocess
import sys

from support import ROOT


def test_kernels_are_cached_outside_the_install_by_several_processes_at_once_and_follow_any_change_or_damage(tmp_path):
    """On a copy of learner/ alone, which must need nothing else."""
    install = tmp_path / "copy_of_learner"
    shutil.copytree(ROOT / "learner", install, ignore=shutil.ignore_patterns("__pycache__"))
    script = (
        "import json; from copy_of_learner import randomness as r;"
        "value = r.uniforms(r.run_keys(['a'], [1]), 1).item();"
        "print(json.dumps([value, sum(r._fill.stats.cache_hits.values())]))"
    )
    files = sorted(install.rglob("*"))

    def run(count, cache):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
        started = [
            subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, env=environment, stdout=subprocess.PIPE)
            for _ in range(count)
        ]
        return [json.loads(process.communicate()[0]) for process in started]

    (value,) = {value for value, _ in run(3, tmp_path / "cache")}
    assert run(1, tmp_path / "cache") == [[value, 1]]
    for suffix in ("nbc", "nbi"):
        (cached,) = (tmp_path / "cache").rglob(f"*.{suffix}")
        cached.write_bytes(cached.read_bytes()[:100])
        assert run(1, tmp_path / "cache") + run(1, tmp_path / "cache") == [[value, 0], [value, 1]]
    assert run(1, install / "space.py" / "cannot be a folder") == [[value, 0]]
    assert sorted(install.rglob("*")) == files
    (install / "space.py").write_text((install / "space.py").read_text(encoding="utf-8") + "\n", encoding="utf-8")
    assert run(1, tmp_path / "cache") == [[value, 0]]
