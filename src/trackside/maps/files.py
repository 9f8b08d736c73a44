"""Reading maps, records and `.env`: text encodings, JSON syntax, and validation faults."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from charset_normalizer import CharsetMatch, from_bytes
from pydantic import BaseModel, ValidationError

from trackside.engine.refusal import Refusal, quote

ModelT = TypeVar("ModelT", bound=BaseModel)

MAX_FILE_BYTES = 2_000_000
MAX_NESTING = 12
_ENCODINGS = [f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")]
_ENCODINGS += ["utf_8", "cp1252"]
# Nearly any bytes decode in one of those: to a garbled byte order mark, or a line of ideographs.
_MISDECODED = re.compile(r"ï»¿|ÿþ|þÿ|[\u0900-\ufefe\uff00-\U0010ffff][^\n=]*\Z")
_MAX_FAULTS_SHOWN = 40
_MAX_FAULTS_READ = 5000
_BRACKETS = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|([\[{])|([\]}])')
_FENCED = re.compile(r"(\s*+)```\w*+(.*)```\s*+", re.DOTALL)
_COMMON_MISTAKES = (
    (r",\s*[\]}]", "a comma stands before a closing bracket", "Take the comma out."),
    (r"//|/\*|#", "it has a comment", "JSON has none, so take it out."),
    (r"['‘’“”„]", "it has a single or curly quote", 'Use straight double quotes: `"`.'),
    (r"\Z", "it ends too soon", "Check that it is whole, and that each bracket is closed."),
)


class FileWarning(NamedTuple):
    """A problem with a file that does not stop it from being used."""

    why: str
    remedy: str


class Faults(Refusal):
    """A refusal that lists every fault of one file, each with its location."""

    def __init__(self, faults: Sequence[str]) -> None:
        lines = [f"- {fault}" for fault in faults[:_MAX_FAULTS_SHOWN]]
        if len(faults) > len(lines):
            lines.append(f"- and {len(faults) - len(lines)} more.")
        super().__init__("bad-file", "It has faults:\n" + "\n".join(lines), "")
        self.faults = tuple(faults)

    def __str__(self) -> str:
        return self.why


def read_text(path: Path) -> str:
    """Returns the text of a file in Unicode or Windows-1252, with `\\n` as its line ends."""
    return _text_of(_decode(path))


def _text_of(decoded: CharsetMatch) -> str:
    return str(decoded).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_warnings(path: Path) -> Iterator[FileWarning]:
    """Yields a warning if a file is not Unicode, as any code page passes for Windows-1252."""
    with suppress(Refusal):  # whoever reads the file reports that
        if path.is_file() and (decoded := _decode(path)).encoding == "cp1252":
            line = re.split(r"[^\0-\x7f]", _text_of(decoded), maxsplit=1)[0].count("\n") + 1
            why = "It is not Unicode, so it was read as Windows-1252 (Western European)."
            yield FileWarning(
                f"{why} Letters may be wrong, first in line {line}.", "Save it as UTF-8."
            )


def _decode(path: Path) -> CharsetMatch:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        why = f"It cannot be read: {error.strerror}."
        raise Refusal("bad-file", why, "Check the path and its permissions.") from None
    if len(raw) > MAX_FILE_BYTES:
        why = f"It is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB."
        raise Refusal("bad-file", why, "Check that it is the right file, or make it smaller.")
    found = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # Not `best()`, which is made for prose, and now and then garbles names even in UTF-8. A wrong
    # decoding either joins the ASCII that our files begin with, or splits characters and is longer.
    decoded = min(
        (each for match in found for each in (match, *match.submatch)),
        key=lambda it: len(str(it)) if it.encoding == "utf_8" or str(it)[:1].isascii() else inf,
        default=None,
    )
    if decoded is None or _MISDECODED.match(str(decoded)):
        why = "It is not text in a known encoding, or it mixes two."
        raise Refusal("bad-file", why, "Save all of it as UTF-8.")
    return decoded


def read_json(path: Path) -> dict[str, Any]:
    """Returns a file's JSON object, with every key in lower case."""
    text = _without_fence(read_text(path))
    if not text.strip():
        raise Refusal("bad-file", "It is empty.", "Check that it is the right file.")
    _check_nesting(text)
    try:
        document = json.loads(text, object_pairs_hook=_lower_keys)
        json.dumps(document, ensure_ascii=False).encode()  # half a surrogate pair fails here
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from None
    except ValueError:
        why = "It holds an enormous number or a broken character."
        raise Refusal("bad-file", why, "Look for it, and take it out.") from None
    if not isinstance(document, dict):
        raise Refusal("bad-file", "It is not a JSON object.", "The file must begin with `{`.")
    return document


def _without_fence(text: str) -> str:
    """Removes a Markdown code fence around the text, keeping its line numbers."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def _syntax_error(error: json.JSONDecodeError) -> Refusal:
    """Returns a refusal with the line and column of a JSON error, and its likely cause."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    at = error.pos
    if before.endswith(",") and after.startswith(("]", "}")):  # Python 3.13 points at the comma
        at = len(before) - 1
    here = error.doc[at:]
    cause, remedy = next(
        ((cause, remedy) for pattern, cause, remedy in _COMMON_MISTAKES if re.match(pattern, here)),
        (error.msg.removesuffix(" at"), "Look there for a missing comma, quote or bracket."),
    )
    line, column = error.doc.count("\n", 0, at) + 1, at - error.doc.rfind("\n", 0, at)
    return Refusal("bad-file", f"It is not JSON at line {line}, column {column}: {cause}.", remedy)


def _check_nesting(text: str) -> None:
    depth = 0
    for match in _BRACKETS.finditer(text):
        depth += bool(match[1]) - bool(match[2])
        if depth > MAX_NESTING:
            why = f"Its brackets are nested deeper than the limit of {MAX_NESTING}."
            raise Refusal("bad-file", why, "Check that each bracket is closed.")


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for written, value in pairs:
        key = written.strip().lower()
        if key in fields:
            why = f"The key {quote(key)} appears twice in one object."
            raise Refusal("bad-file", why, "Keep one of the two.")
        fields[key] = value
    return fields


def validated(model: type[ModelT], document: Mapping[str, Any]) -> ModelT:
    """Returns the document as an instance of the model, or raises `Faults`."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise faults_of(error, document) from None


def faults_of(error: ValidationError, document: object) -> Faults:
    """Returns pydantic's errors as faults, each with a location that a person can find."""
    if error.error_count() > _MAX_FAULTS_READ:
        return Faults([f"{error.error_count():,} in all. Check that it is the right file."])
    faults = []
    problems = error.errors(include_url=False)
    parents = {each["loc"][:depth] for each in problems for depth in range(len(each["loc"]))}
    for problem in problems:
        if problem["type"] == "too_short" and problem["loc"] in parents:
            continue  # it is only short because its faulty entries were not counted
        message = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
        if problem["type"] == "missing":
            message = "is missing. Add it"
        elif problem["type"] == "extra_forbidden":
            message = "is not a key of this format. Check its spelling, or take it out"
        elif problem["input"] is None or problem["input"] == "":
            message += ", but is empty"
        elif isinstance(problem["input"], str | int | float):
            fault, stop, guess = message.partition(". ")
            message = f"{fault}, not {quote(problem['input'])}{stop}{guess}"
        ending = "" if message.endswith("?") else "."
        faults.append(f"{', '.join(_location(problem['loc'], document))}: {message}{ending}")
    return Faults(faults)


def _location(path: Sequence[str | int], within: Any) -> Iterator[str]:
    for step in path:
        try:
            within = within[step]
        except (LookupError, TypeError):
            within = None
        if isinstance(step, int):
            name = within.get("name") if isinstance(within, dict) else None
            yield f"entry {step + 1}" + (f" ({quote(name)})" if name else "")
        elif step != "[key]":
            yield quote(step)
