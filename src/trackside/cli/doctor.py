"""`trackside doctor`: runs every check of the set-up, and prints the findings."""

import asyncio
import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from textwrap import indent

import typer

from trackside.cli.common import AsJson, print_json
from trackside.engine.refusal import Refusal
from trackside.engine.words import counted
from trackside.games.catalog import Catalog
from trackside.maps.files import FileWarning, encoding_warnings
from trackside.ops.findings import Finding, Severity
from trackside.settings import Settings

_MARGIN = 21


def doctor(as_json: AsJson = False) -> None:
    """Check the settings, maps, database, token and permissions. It changes nothing."""
    logging.root.addHandler(logging.NullHandler())  # whatever matters is a finding
    findings = asyncio.run(check_everything())
    ok = all(finding.verdict is not Severity.FAULT for finding in findings)
    if as_json:
        print_json({"ok": ok, "findings": [asdict(finding) for finding in findings]})
    else:
        for finding in findings:
            label = f"{finding.verdict:8}{finding.check}"
            words = indent(f"{finding.message}\n{finding.remedy}".strip(), " " * _MARGIN)
            print(f"{label:{_MARGIN}}{words.lstrip()}")
    raise typer.Exit(0 if ok else 1)


async def check_everything() -> list[Finding]:
    from trackside.ops.database_check import check_database
    from trackside.ops.discord_check import check_discord
    from trackside.ops.web_check import check_web

    try:
        settings = Settings.load()
    except Refusal as refusal:
        rest = ("web", "maps", "database", "games", "token", "permissions")
        skipped = (Finding(each, Severity.SKIPPED, "It depends on the settings.") for each in rest)
        return [Finding.of("settings", refusal), *skipped]
    catalog = Catalog.load(settings.trackside_maps)
    database_findings, open_tables = await check_database(settings.trackside_db, catalog)
    discord_findings = await check_discord(settings, open_tables)
    return [
        *_check_settings(settings),
        *check_web(settings),
        *_check_maps(catalog),
        *database_findings,
        *discord_findings,
    ]


def _check_settings(settings: Settings) -> Iterator[Finding]:
    file = Path(".env").absolute()
    source = f"the environment and {file}" if file.is_file() else "the environment; no .env is here"
    yield Finding("settings", Severity.OK, f"They are read from {source}.")
    yield from _warnings("settings", file, encoding_warnings(file))
    if os.name == "posix" and file.is_file() and file.stat().st_mode & 0o007:
        why = "Every user of this machine may read .env, and so the token."
        yield Finding("settings", Severity.WARNING, why, "Run `chmod 600 .env`.")
    if not settings.privacy_url:
        why = "TRACKSIDE_PRIVACY_URL is not set. Discord's terms ask a bot's host for a policy."
        remedy = "Publish one, such as docs/privacy.md, and set its address."
        yield Finding("settings", Severity.WARNING, why, remedy)


def _check_maps(catalog: Catalog) -> Iterator[Finding]:
    for path, refusal in catalog.rejected.items():
        yield Finding("maps", Severity.FAULT, f"{path}: {refusal.why}", refusal.remedy)
        yield from _warnings("maps", path, encoding_warnings(path))
    for path, game_map in catalog.accepted.items():
        yield from _warnings("maps", path, [*encoding_warnings(path), *game_map.warnings()])
    yield Finding("maps", Severity.OK, f"{counted(len(catalog.maps), 'map')} can be played.")


def _warnings(check: str, file: Path, warnings: Iterable[FileWarning]) -> Iterator[Finding]:
    return (Finding(check, Severity.WARNING, f"{file}: {why}", remedy) for why, remedy in warnings)
