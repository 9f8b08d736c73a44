"""Settings, from the environment or from `.env` in the current folder."""

from io import StringIO
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from dotenv import dotenv_values
from pydantic import AfterValidator, BeforeValidator, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from trackside.engine.refusal import Refusal
from trackside.maps.files import read_text

_QUOTES = "\"'“”‘’"


def _trimmed(value: object) -> object:
    return value.strip().strip(_QUOTES).strip() if isinstance(value, str) else value


def _token(value: object) -> object:
    value = _trimmed(value)
    return value.removeprefix("Bot ").strip() if isinstance(value, str) else value


def _address(*schemes: str) -> AfterValidator:
    def check(address: str) -> str:
        parts = urlsplit(address)
        if parts.scheme not in schemes or not parts.hostname:
            raise ValueError(
                f"should be an address that starts with {schemes[0]}:// or {schemes[1]}://"
            )
        return address.rstrip("/")

    return AfterValidator(check)


Trimmed = BeforeValidator(_trimmed)
HomePath = Annotated[Path, Trimmed, AfterValidator(Path.expanduser)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, frozen=True)

    discord_token: Annotated[SecretStr, BeforeValidator(_token)] | None = None
    trackside_db: HomePath = Path("trackside.db")
    trackside_maps: HomePath | None = None
    trackside_api_base: Annotated[str, Trimmed, _address("http", "https")] | None = None
    trackside_gateway_url: Annotated[str, Trimmed, _address("ws", "wss")] | None = None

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
        try:
            # Read here and not by pydantic, which knows neither UTF-16 nor a byte order mark.
            text = read_text(file) if file.is_file() else ""
        except Refusal as refusal:
            raise Refusal(refusal.rule, f"{file}: {refusal.why}", refusal.remedy) from None
        written = dotenv_values(stream=StringIO(text), interpolate=False)
        values: dict[str, Any] = {key.lower(): value for key, value in written.items() if value}
        try:
            return cls(**{key: values[key] for key in values.keys() & cls.model_fields.keys()})
        except ValidationError as error:
            problem = error.errors()[0]  # its input is left out: it might be the token
            why = (
                f"{str(problem['loc'][0]).upper()} {problem['msg'].removeprefix('Value error, ')}."
            )
            raise Refusal("bad-setting", why, "Mend it in the environment or in `.env`.") from None
