"""Keeping compiled kernels between processes."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path


@cache
def _folder() -> Path | None:
    """Numba notices changes only to a kernel's own file, so the folder is named for all of this package."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    folder = (
        Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("metrical")) / f"kernels-{digest.hexdigest()[:16]}"
    )
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so one that is damaged is rebuilt, and one that cannot be written is done without."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def keep(compiled: Any) -> None:
    """What `cache=True` does, in our own folder."""
    if folder := _folder():
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled._cache = _Cache(compiled.py_func)
        finally:
            numba.config.CACHE_DIR = usual
