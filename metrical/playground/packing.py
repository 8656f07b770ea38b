"""Run by `web/build.mjs` inside Pyodide. Compiling the modules and the parser beforehand saves the page seconds."""

import importlib.util
import marshal
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

_UNUSED = re.compile(r"/tests/|\.(pyi|h|c|a|pxd)$|^(bin|numpy/(f2py|_pyinstaller))/|^pygments/(lexers|styles)/[a-z]")
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # PEP 552: a hash that is never compared with a source

File = tuple[str, bytes]


def pack(gathered: Path, site: Path) -> None:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        _write(site / "pyodide" / "python_stdlib.zip", ((name, library.read(name)) for name in library.namelist()))
    sys.path.append(str(gathered / "first"))
    from platformdirs import user_cache_path

    from metrical.dsl import lark_parser

    lark_parser()
    packages = next(path for path in sys.path if path.endswith("site-packages"))
    tables = _files(user_cache_path("metrical"), str(user_cache_path("metrical")))
    _write(site / "first.zip", [*_files(gathered / "first", packages), *tables])
    _write(site / "rest.zip", _files(gathered / "rest", packages))


def _files(folder: Path, destination: str) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not _UNUSED.search(name := path.relative_to(folder).as_posix()):
            yield f"{destination.lstrip('/')}/{name}", path.read_bytes()


def _write(path: Path, files: Iterable[File]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                archive.writestr(f"{name}c", importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))
            else:
                archive.writestr(name, content)
