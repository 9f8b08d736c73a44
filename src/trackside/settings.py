"""Settings, from the environment or from `.env` in the current folder."""

import os
import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args
from urllib.parse import quote

from dotenv.parser import parse_stream
from pydantic import (
    AfterValidator,
    AnyUrl,
    BeforeValidator,
    Field,
    IPvAnyAddress,
    SecretStr,
    TypeAdapter,
    UrlConstraints,
    ValidateAs,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from trackside.engine.refusal import Refusal, about
from trackside.engine.words import Names, fold, listed, whole_number
from trackside.maps.files import read_text
from trackside.variables import VARIABLE, Variables, exists, not_expanded, unexpanded_in

LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]

_LEVEL_NAMES = Names({**{name: name for name in get_args(LogLevel)}, "warn": "WARNING"})
_QUOTES = "\"'“”‘’"
_SETTING_NAME = re.compile(r"discord[ _-]token|trackside[ _-]", re.IGNORECASE)
_SETTING_LINE = re.compile(rf"\s*(?:\S+\s+)?[\"']?(?:{_SETTING_NAME.pattern})", re.IGNORECASE)
_PATH_SETTINGS = ("trackside_db", "trackside_maps")
_LOOPBACK = "127.0.0.1"
# The hosts that Discord is known to take in a link button: a dotted name, or an IPv4 address.
_LINKABLE_HOST = re.compile(
    r"(?:(?!-)[a-z0-9-]{1,63}(?<!-)\.)+[a-z][a-z0-9-]{0,61}[a-z0-9]|[1-9]\d*(?:\.\d+){3}"
)
MAX_WEB_URL_LENGTH = 300  # with a table's path and a key, within the 512 of a link button


def _trimmed(value: object) -> object:
    """Returns a value without the spaces, quotes and invisible characters pasted around it."""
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


def _up_to(limit: int) -> Any:
    return Field(None, ge=1, le=limit, description=f"a whole number from 1 to {limit}")


def _level(value: object) -> object:
    return _LEVEL_NAMES.find(str(value)) or value


def _host(value: object) -> str:
    text = str(value).strip("[]")
    return _LOOPBACK if text.lower() == "localhost" else text


def _url(*schemes: str) -> AfterValidator:
    urls = TypeAdapter[AnyUrl](Annotated[AnyUrl, UrlConstraints(allowed_schemes=list(schemes))])

    def check(text: str) -> str:
        url = urls.validate_python(text)
        # `AnyUrl` allows these, but the text is used as written. A path may hold `$a`.
        stray = re.search(r"[\s<>]|\$\{", text) or VARIABLE.search(url.host or "")
        if stray or url.port == 0 or not re.match(r"\w+://[^/]", text):
            raise ValueError
        return text

    return AfterValidator(check)


def _linkable(text: str) -> str:
    """Returns an address in ASCII, as a link button takes it, and with no trailing slash."""
    url = AnyUrl(text)
    host, port = _host(url.host).removesuffix("."), f":{url.port}"
    if (url.scheme, url.port) in (("http", 80), ("https", 443)):
        port = ""
    address = f"{url.scheme}://{host}{port}{quote(url.path or '', safe='/%')}".rstrip("/")
    extras = url.username or url.password or re.search(r"[?#\\]", text)
    if extras or not _LINKABLE_HOST.fullmatch(host) or len(address) > MAX_WEB_URL_LENGTH:
        raise ValueError
    return address


Trimmed = BeforeValidator(_trimmed)
NoTrailingSlash = AfterValidator(lambda url: url.rstrip("/"))
HomePath = Annotated[Path, BeforeValidator(_path)]
_Number = Annotated[int | None, BeforeValidator(whole_number), Trimmed]
_IpAddress = Annotated[str, ValidateAs(IPvAnyAddress, str), BeforeValidator(_host), Trimmed]


class Settings(BaseSettings):
    """The host's settings. A field's `description` is what a refusal says that it should be."""

    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, frozen=True)

    discord_token: Annotated[SecretStr, BeforeValidator(_token)] | None = None
    trackside_db: HomePath = Path("trackside.db")
    trackside_maps: HomePath | None = None
    trackside_workers: _Number = _up_to(999)
    trackside_api_base: Annotated[str, Trimmed, _url("http", "https"), NoTrailingSlash] | None = (
        Field(None, description="an address that starts with http:// or https://")
    )
    trackside_gateway_url: Annotated[str, Trimmed, _url("ws", "wss"), NoTrailingSlash] | None = (
        Field(None, description="an address that starts with ws:// or wss://")
    )
    trackside_privacy_url: Annotated[str, Trimmed, _url("https")] | None = Field(
        None, description="an address that starts with https://"
    )
    trackside_log_level: Annotated[LogLevel, BeforeValidator(_level)] | None = Field(
        None, description=listed(get_args(LogLevel), "or")
    )
    trackside_metrics_port: _Number = _up_to(65535)
    trackside_metrics_host: _IpAddress | None = Field(
        None, description="an IP address of this machine, such as 127.0.0.1"
    )
    trackside_web_port: _Number = _up_to(65535)
    trackside_web_host: _IpAddress = Field(
        _LOOPBACK, description="an IP address of this machine, such as 127.0.0.1"
    )
    trackside_web_url: (
        Annotated[str, Trimmed, _url("http", "https"), AfterValidator(_linkable)] | None
    ) = Field(
        None,
        description="the address that players open, such as https://games.example.org: with a "
        "dotted name or an IPv4 address other than 0.0.0.0, with no password, `?` or `#`, "
        f"and of at most {MAX_WEB_URL_LENGTH} characters",
    )

    @model_validator(mode="after")
    def _check_web_url_is_known(self) -> Self:
        if (
            self.trackside_web_port
            and not self.trackside_web_url
            and ":" in self.trackside_web_host
        ):
            why = "TRACKSIDE_WEB_HOST is an IPv6 address, which Discord may refuse in a link."
            remedy = "Set TRACKSIDE_WEB_URL to the address that players open, with a host's name."
            raise Refusal("bad-setting", why, remedy)
        return self

    @property
    def web_url(self) -> str | None:
        """The live board's address for players, with no trailing slash; None if it is off."""
        if self.trackside_web_port is None:
            return None
        host = _LOOPBACK if self.trackside_web_host == "0.0.0.0" else self.trackside_web_host
        return self.trackside_web_url or f"http://{host}:{self.trackside_web_port}"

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
            if expected := cls.model_fields[name].description:
                cause = f"should be {expected}"
            # An address may hold a password before its `@`, and escapes such as `%C3%A9`.
            shown = re.sub(r"//.*@|%[0-9A-F]{2}(?=%)", "", str(problem["input"]))
            if name not in _PATH_SETTINGS and (variable := VARIABLE.search(shown)):
                cause = not_expanded(variable[0])
            why = f"{name.upper()} {cause}."
            raise Refusal("bad-setting", why, "Mend it in the environment or in `.env`.") from None


def _read_lines(text: str) -> dict[str, Any]:
    """Returns the settings in a `.env`, and refuses a line that looks like one but is not.

    Skipping such a line could silently start an empty database.
    """
    _check_one_encoding(text)
    names = Names({name.upper(): name for name in Settings.model_fields})
    values: dict[str, Any] = {}
    variables = Variables(secret="DISCORD_TOKEN")
    for line in parse_stream(StringIO(text)):
        written = line.original.string
        name = names.find(line.key or "")
        value = None if line.value is None else variables.define(line.key or "", line.value)
        if name and line.value is not None:
            # Games may be kept in a folder that is really called `${HOME}`.
            literal = name in _PATH_SETTINGS and exists(str(_trimmed(line.value)))
            values[name] = line.value if literal else value
        elif not written.lstrip().startswith("#") and _SETTING_LINE.match(fold(written)):
            # The line is not quoted, as it may hold the token.
            number = line.original.line + written[: -len(written.lstrip())].count("\n")
            known = listed((name.upper() for name in Settings.model_fields), "or")
            remedy = f"Write it as NAME=value, where NAME is {known}."
            raise Refusal("bad-setting", f"Line {number} is not a setting that I know.", remedy)
    return {name: value for name, value in values.items() if _trimmed(value)}


def _check_one_encoding(text: str) -> None:
    """Refuses a setting that a shell has appended in another encoding than the file's."""
    for number, line in enumerate(text.split("\n"), 1):
        if "\0" in line and _SETTING_NAME.search(line.replace("\0", "")):
            cause = "is in UTF-16, as PowerShell's `>>` writes it, but the file's start is not"
        elif _SETTING_NAME.search(line.encode("utf-16-le").decode("latin-1")):
            cause = "is not in UTF-16, but the file's start is, as PowerShell's `>` writes it"
        else:
            continue
        remedy = "Type that line again in an editor, and save the file as UTF-8."
        raise Refusal("bad-setting", f"Line {number} {cause}.", remedy)
