"""Reading users' text, and writing files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from metrical.dsl import problem, suggest

PathLike = str | os.PathLike[str]
UTF8 = "utf-8-sig"  # reads UTF-8 with or without a byte-order mark


@contextmanager
def reading(path: PathLike | int, encoding: str = UTF8, hint: str = "Save it as UTF-8.") -> Iterator[TextIO]:
    try:
        with decoding(path, encoding, hint), open(path, encoding=encoding) as file:
            yield file
    except FileNotFoundError:
        missing = Path(str(path))
        beside = [other.name for other in missing.parent.glob("*")] if missing.parent.is_dir() else []
        raise problem(f"There is no file {path}", hint=suggest(missing.name, beside, "Check the path.")) from None
    except OSError as error:
        raise problem(f"{path} cannot be read: {error.strerror}") from None


@contextmanager
def decoding(name: object, encoding: str, hint: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise problem(f"{name} is not {encoding.removesuffix('-sig').upper()} text", hint=hint) from None
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        raise problem(f"There is no encoding `{encoding}`", hint="Try utf-16, cp1252 or latin-1.") from None


def refuse_to_overwrite(path: PathLike | None, force: bool) -> None:
    if path is not None and Path(path).exists() and not force:
        raise problem(f"{path} already exists", hint="Choose another name, or pass --force to replace it.")


@contextmanager
def writing(path: PathLike) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place only once it is whole."""
    target = Path(path)
    draft = target.with_name(f".{target.stem}.{os.getpid()}.draft{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise problem(f"{path} cannot be written: {error.strerror}") from None


def write_text(path: PathLike, text: str) -> None:
    with writing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")
