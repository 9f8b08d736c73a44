"""Settings, from the environment or from `.env` in the current folder."""

import os
import re
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import AfterValidator, BeforeValidator, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from trackside.engine.refusal import Refusal, about
from trackside.engine.words import Names, fold, listed
from trackside.maps.files import read_text
from trackside.variables import VARIABLE, Variables, exists, not_expanded, unexpanded_in

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_QUOTES = "\"'“”‘’"
_OURS = re.compile(r"discord[ _-]token|trackside[ _-]", re.IGNORECASE)
_LOOKS_LIKE_OURS = re.compile(rf"\s*(?:\S+\s+)?[\"']?(?:{_OURS.pattern})", re.IGNORECASE)
_PATHS = ("trackside_db", "trackside_maps")


def _trimmed(value: object) -> object:
    """Without what comes along when a value is pasted: spaces, quotes, invisible characters."""
    if not isinstance(value, str):
        return value
    return re.sub(r"^[\s\u200b\ufeff]+|[\s\u200b\ufeff]+$", "", value).strip(_QUOTES).strip()


def _token(value: object) -> object:
    value = _trimmed(value)
    return value.removeprefix("Bot ").strip() if isinstance(value, str) else value


def _path(value: object) -> object:
    text = _trimmed(value)
    if not isinstance(text, str):
        return text
    if not text:
        raise ValueError("is blank")
    if any(character < " " for character in text):
        raise ValueError("holds a control character; in double quotes, write `\\` as `/`")
    if re.search(r"discord_token\s*=", text, re.IGNORECASE):  # paths are printed
        raise ValueError("runs on into DISCORD_TOKEN, which needs a line of its own")
    try:
        path = Path(text).expanduser()
        os.fsencode(path)
    except UnicodeEncodeError:
        raise ValueError("has letters that this locale lacks; start with PYTHONUTF8=1") from None
    except RuntimeError:
        raise ValueError("starts with the home folder of an unknown user") from None
    if variable := unexpanded_in(path):
        raise ValueError(not_expanded(variable))
    return path


def _up_to(most: int) -> BeforeValidator:
    def check(value: object) -> int:
        text = str(_trimmed(value))
        if not (text.isdecimal() and len(text) < 10 and 0 < int(text) <= most):
            raise ValueError(f"should be a whole number from 1 to {most}")
        return int(text)

    return BeforeValidator(check)


def _level(value: object) -> str:
    level = Names({**{name: name for name in _LEVELS}, "warn": "WARNING"}).find(str(value))
    if level is None:
        raise ValueError(f"should be {listed(_LEVELS, 'or')}")
    return level


def _interface(value: object) -> str:
    text = str(_trimmed(value)).strip("[]")
    try:
        return "127.0.0.1" if text.lower() == "localhost" else str(ip_address(text))
    except ValueError:
        raise ValueError("should be an IP address of this machine, such as 127.0.0.1") from None


def _is_address(text: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(text)
        sound = parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    # Elsewhere than in the host, `$a` and `%C3%A9` may be meant as they stand.
    host = parts.netloc.rpartition("@")[2]
    return sound and not re.search(r"[\s<>]|\$\{", text) and not VARIABLE.search(host)


def _address(*schemes: str) -> AfterValidator:
    def check(address: str) -> str:
        if not _is_address(address, schemes):
            starts = listed((f"{scheme}://" for scheme in schemes), "or")
            raise ValueError(f"should be an address that starts with {starts}")
        return address

    return AfterValidator(check)


Trimmed = BeforeValidator(_trimmed)
Stem = AfterValidator(lambda address: address.rstrip("/"))
HomePath = Annotated[Path, BeforeValidator(_path)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, frozen=True)

    discord_token: Annotated[SecretStr, BeforeValidator(_token)] | None = None
    trackside_db: HomePath = Path("trackside.db")
    trackside_maps: HomePath | None = None
    trackside_workers: Annotated[int, _up_to(999)] | None = None
    trackside_api_base: Annotated[str, Trimmed, _address("http", "https"), Stem] | None = None
    trackside_gateway_url: Annotated[str, Trimmed, _address("ws", "wss"), Stem] | None = None
    trackside_privacy_url: Annotated[str, Trimmed, _address("https")] | None = None
    trackside_log_level: Annotated[str, BeforeValidator(_level), Trimmed] | None = None
    trackside_metrics_port: Annotated[int, _up_to(65535)] | None = None
    trackside_metrics_host: Annotated[str, BeforeValidator(_interface)] | None = None

    @property
    def privacy_url(self) -> str | None:
        return self.trackside_privacy_url

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # `load` passes `.env` in as arguments, and the environment overrides that.
        return env_settings, init_settings

    @classmethod
    def load(cls, file: Path = Path(".env")) -> "Settings":
        with about(file):
            # Read here and not by pydantic, which knows neither UTF-16 nor a byte order mark.
            values = _read_lines(read_text(file)) if file.is_file() else {}
        try:
            return cls(**values)
        except ValidationError as error:
            problem = error.errors()[0]  # its input is left out: it might be the token
            name, cause = str(problem["loc"][0]), problem["msg"].removeprefix("Value error, ")
            # An address may hold a password before its `@`, and escapes such as `%C3%A9`.
            shown = re.sub(r"//.*@|%[0-9A-F]{2}(?=%)", "", str(problem["input"]))
            if name not in _PATHS and (variable := VARIABLE.search(shown)):
                cause = not_expanded(variable[0])
            why = f"{name.upper()} {cause}."
            raise Refusal("bad-setting", why, "Mend it in the environment or in `.env`.") from None


def _read_lines(text: str) -> dict[str, Any]:
    """Our settings in a `.env`. Skipping a botched one would quietly start an empty database."""
    _check_one_encoding(text)
    ours = Names({name.upper(): name for name in Settings.model_fields})
    values: dict[str, Any] = {}
    variables = Variables(secret="DISCORD_TOKEN")
    for line in parse_stream(StringIO(text)):
        written = line.original.string
        name = ours.find(line.key or "")
        value = None if line.value is None else variables.define(line.key or "", line.value)
        if name and line.value is not None:
            # Games may be kept in a folder that is really called `${HOME}`.
            literal = name in _PATHS and exists(str(_trimmed(line.value)))
            values[name] = line.value if literal else value
        elif not written.lstrip().startswith("#") and _LOOKS_LIKE_OURS.match(fold(written)):
            # The line is not quoted, as it may hold the token.
            number = line.original.line + written[: -len(written.lstrip())].count("\n")
            known = listed((name.upper() for name in Settings.model_fields), "or")
            remedy = f"Write it as NAME=value, where NAME is {known}."
            raise Refusal("bad-setting", f"Line {number} is not a setting that I know.", remedy)
    return {name: value for name, value in values.items() if _trimmed(value)}


def _check_one_encoding(text: str) -> None:
    """Refuses a setting that a shell has appended in another encoding than the file's."""
    for number, line in enumerate(text.split("\n"), 1):
        if "\0" in line and _OURS.search(line.replace("\0", "")):
            cause = "is in UTF-16, as PowerShell's `>>` writes it, but the file's start is not"
        elif _OURS.search(line.encode("utf-16-le").decode("latin-1")):
            cause = "is not in UTF-16, but the file's start is, as PowerShell's `>` writes it"
        else:
            continue
        remedy = "Type that line again in an editor, and save the file as UTF-8."
        raise Refusal("bad-setting", f"Line {number} {cause}.", remedy)
