"""`trackside doctor`, on an earlier release's database and against the stand-in."""

import asyncio
import json
import os
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support.certificates import untrusted_api
from tests.support.files import contents, overwrite_page, sql
from tests.support.old_releases import FIXTURES, facts_of, write_database
from tests.support.trans_america import tiny_document
from trackside.cli import app

DATABASE = Path("trackside.db")


@pytest.fixture
def doctor(stand_in, monkeypatch):
    """Runs it, sees that it has changed nothing, and gives all that it found amiss."""
    monkeypatch.setattr("discord.http.Route.BASE", stand_in.api_base)
    monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", None)
    monkeypatch.setattr("logging.root.handlers", [])
    monkeypatch.setattr("trackside.ops.discord_check._REQUEST_INTERVAL_S", 0)
    usage = shutil.disk_usage(".")._replace(free=10**10)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)

    async def run(verdict="fault", as_json=True, **settings):
        usual = stand_in.settings | {"TRACKSIDE_PRIVACY_URL": "https://example.org"}
        before = contents()
        arguments = ["doctor", *["--json"] * as_json]
        result = await asyncio.to_thread(
            CliRunner().invoke, app, arguments, env=usual | settings, catch_exceptions=False
        )
        assert contents() == before
        assert {call.method for call in stand_in.calls} <= {"GET"}
        assert not stand_in.gateway.identifies
        assert "made.up" not in result.output
        if not as_json:
            return result.stdout
        report = json.loads(result.stdout)
        verdicts = [each["verdict"] for each in report["findings"]]
        assert report["ok"] == ("fault" not in verdicts) == (result.exit_code == 0)
        amiss = [each for each in report["findings"] if each["verdict"] in ("warning", "fault")]
        assert all(each["remedy"] or "It has faults:" in each["message"] for each in amiss)
        found = (each for each in amiss if each["verdict"] == verdict)
        return [f"{each['check']}: {each['message']} {each['remedy']}" for each in found]

    return run


@pytest.fixture
def channels(stand_in):
    """Of the games in a database that has yet to be upgraded. Those of New York are in threads."""
    facts = facts_of(FIXTURES[0])
    channels = {
        name: (stand_in.add_thread if "new-york" in name else stand_in.add_channel)(name)
        for name in facts["games"]
    }
    new_ids = {game["channel"]: channels[name].id for name, game in facts["games"].items()}
    write_database(DATABASE, FIXTURES[0], new_ids | {facts["guild"]: stand_in.guild.id})
    return channels


def assert_found(findings, *expected):
    assert len(findings) == len(expected), findings
    for finding, parts in zip(findings, expected, strict=True):
        assert all(part in finding for part in parts), finding


async def test_before_the_first_start_nothing_is_amiss_and_nothing_is_made(doctor):
    assert await doctor() == await doctor("warning") == []
    assert contents() == {}


async def test_a_sound_set_up_is_described_and_not_upgraded(doctor, channels):
    report = await doctor(as_json=False)

    assert "fault" not in report
    assert "has schema 1. The next start backs it up" in report
    assert "Every open table loads: 11 in all" in report
    assert "can post at every open table: 11 in all" in report
    assert "warning messages     The bot owes" in report


async def test_a_practice_game_is_not_taken_for_a_server_that_it_has_left(doctor, channels):
    with closing(sqlite3.connect(DATABASE)) as db, db:
        db.execute(
            "UPDATE tables SET guild_id = 0"
            " WHERE id = (SELECT min(id) FROM tables WHERE status = 'playing')"
        )
    report = await doctor(as_json=False)

    assert "no longer in server" not in report
    assert "Every open table loads: 11 in all" in report
    assert "can post at every open table: 10 in all" in report


@pytest.fixture
def odd_files():
    Path(".env").write_text("DISCORD_TOKEN=“made.up”\nTRACKSIDE_MAPS=maps", encoding="cp1252")
    Path(".env").chmod(0o600)
    Path("maps").mkdir()
    for map_id, name, encoding in [
        ("faulty", "Сочи", "cp1251"),
        ("moscow", "Москва", "cp1251"),
        ("sound", "Москва", "utf-8"),
        ("tokyo", "東京", "utf-8"),
    ]:
        text = json.dumps(tiny_document(id=map_id, name=name), ensure_ascii=False)
        Path(f"maps/{map_id}.json").write_text(text, encoding=encoding)


async def test_files_that_are_not_unicode_or_cannot_be_drawn_are_named(doctor, odd_files):
    assert_found(
        await doctor("warning"),
        ("settings:", ".env: It is not Unicode", "line 1"),
        ("maps:", "faulty.json: It is not Unicode"),
        ("maps:", "moscow.json: It is not Unicode"),
        ("maps:", "tokyo.json: The fonts lack letters of `東京`"),
    )


async def test_each_unreadable_game_is_named(doctor, channels):
    sql(DATABASE, "UPDATE tables SET snapshot = '{}' WHERE id = 2")
    sql(DATABASE, "UPDATE tables SET rules_version = 99 WHERE id = 3")
    sql(DATABASE, "UPDATE tables SET options = '{' WHERE id = 4")
    assert_found(
        await doctor(),
        ["games: Table 2", str(channels["america-hubs"].id), "damaged", "/end"],
        ["games: Table 3", "another release"],
        ["games: Table 4", "damaged"],
    )


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda: overwrite_page(DATABASE, "moves"), ["is damaged", "trackside restore"]),
        (lambda: sql(DATABASE, "PRAGMA user_version = 999"), ["newer release", "Upgrade"]),
        (lambda: sql(DATABASE, "PRAGMA application_id = 1"), ["another program", "TRACKSIDE_DB"]),
    ],
)
async def test_a_database_that_the_bot_would_refuse_is_a_fault(doctor, channels, spoil, expected):
    spoil()
    assert_found(await doctor(), ["database: ", *expected])


async def test_each_channel_that_the_bot_cannot_post_in_is_named(doctor, stand_in, channels):
    stand_in.set_permissions(channels["america-hubs"], attach_files=False)
    stand_in.set_permissions(stand_in.channel, send_messages=False)  # which threads do not need
    stand_in.set_thread(channels["new-york-auction"], archived=True, locked=True)
    stand_in.delete_channel(channels["paris-draft"])
    stand_in.set_role(stand_in.add_guild("Mean club").bot_role, attach_files=False)
    assert_found(
        await doctor(),
        ["lacks Attach Files in `america-hubs`", "Railway club", "Edit Channel"],
        ["`new-york-auction`", "is locked"],
    )
    assert_found(
        await doctor("warning"),
        ["messages: "],
        ["has been deleted"],
        ["`Mean club`, its roles lack Attach Files", "client_id="],
    )

    stand_in.set_permissions(stand_in.channel, view_channel=False)
    assert sum("lacks View Channel" in each for each in await doctor()) == 2
    stand_in.remove_bot()
    assert "no longer in server" in (await doctor("warning"))[-1]


async def test_what_is_wrong_with_the_token_or_the_way_to_discord_is_said(doctor, stand_in):
    assert_found(await doctor(DISCORD_TOKEN=""), ["token: ", "is not set", "Reset Token"])
    assert_found(await doctor(DISCORD_TOKEN="made.up.wrong"), ["token: ", "rejected"])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        base = f"http://127.0.0.1:{deaf.getsockname()[1]}/api/v10"
        assert_found(await doctor(TRACKSIDE_API_BASE=base), ["discord: Could not connect"])
    stand_in.gateway.logins_elsewhere = 950
    assert_found(await doctor("warning"), ["Only 50 of the day's logins"])


async def test_a_missing_root_certificate_is_not_blamed_on_the_network(doctor):
    async with untrusted_api() as base:
        (found,) = await doctor(TRACKSIDE_API_BASE=base)
    assert_found([found], ["discord: ", "no root certificate", "SSL_CERT_FILE"])
    assert "network" not in found


@pytest.mark.parametrize(
    ("expired", "address", "words"),
    [(True, "127.0.0.1", "date and time"), (False, "127.0.0.2", "it is for another address")],
)
async def test_other_faults_of_a_certificate_are_not_blamed_on_its_root(
    stand_in, expired, address, words
):
    async with untrusted_api(expired, address, root="root.pem") as base:
        process = await stand_in.launch("doctor", TRACKSIDE_API_BASE=base, SSL_CERT_FILE="root.pem")
        assert await process.wait() == 1
    assert words in process.log


async def test_a_sqlite_that_is_too_old_is_found_before_there_is_a_database(doctor, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 30, 0))
    assert await doctor() == []
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 29, 0))
    assert_found(await doctor(), ["database: ", "needs 3.30 or later", "Upgrade"])


async def test_a_sqlite_without_json_is_found(doctor, monkeypatch):
    connect = sqlite3.connect

    def without_json(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_authorizer(lambda _, __, name, *___: name == "json_object")  # 1 denies
        return connection

    monkeypatch.setattr("sqlite3.connect", without_json)
    assert_found(await doctor(), ["database: ", "without the JSON functions"])


async def test_a_discord_that_never_answers_is_given_up_on(doctor, stand_in, monkeypatch):
    monkeypatch.setattr("trackside.ops.discord_check.TIMEOUT_S", 0.1)
    stand_in.faults.hold("GET", "/users/@me")
    assert_found(await doctor(), ["discord: Could not connect"])


async def test_with_a_bad_setting_it_asks_nobody(doctor, stand_in):
    assert_found(await doctor(TRACKSIDE_WORKERS="lots"), ["settings: TRACKSIDE_WORKERS"])
    assert stand_in.calls == []


@pytest.fixture
def careless_files(channels):
    Path("maps").mkdir()
    Path("maps", "mine.json").write_text("{")
    Path(".env").write_text("TRACKSIDE_MAPS=maps")
    Path(".env").chmod(0o644)
    DATABASE.chmod(0o644)


@pytest.mark.skipif(os.name != "posix", reason="looks at modes")
async def test_bad_maps_open_files_and_a_full_disk_are_found(doctor, careless_files, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=2**20)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)
    assert_found(await doctor(), ["maps: ", "mine.json"], ["disk: ", "has 1 MB free"])
    assert_found(
        await doctor("warning", TRACKSIDE_PRIVACY_URL=""),
        ["chmod 600 .env"],
        ["TRACKSIDE_PRIVACY_URL"],
        ["files: ", "chmod 600"],
        ["messages: "],
    )


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"URL": "https://games.example.org/rail"}, []),
        ({}, [("web:", "only this machine can open", "TRACKSIDE_WEB_URL")]),
        ({"URL": "https://localhost"}, [("https://127.0.0.1", "only this machine")]),
        ({"URL": "http://games.example.org"}, [("in the clear", "HTTPS")]),
        ({"URL": "https://games.example.org", "PORT": None}, [("is off", "TRACKSIDE_WEB_PORT")]),
        ({"URL": "https://games.example.org", "HOST": "0.0.0.0"}, [("other machines may reach",)]),
    ],
)
async def test_the_live_boards_address_is_judged(doctor, unused_tcp_port, settings, expected):
    settings = {"PORT": str(unused_tcp_port), **settings}
    named = {f"TRACKSIDE_WEB_{name}": value for name, value in settings.items()}
    assert_found(await doctor("warning", **named), *expected)


async def test_the_live_board_needs_a_port_of_its_own(doctor, unused_tcp_port, monkeypatch):
    port = str(unused_tcp_port)
    web = {"TRACKSIDE_WEB_PORT": port, "TRACKSIDE_WEB_URL": "https://games.example.org"}
    for host in ("127.0.0.1", "0.0.0.0"):
        clash = await doctor(**web, TRACKSIDE_METRICS_PORT=port, TRACKSIDE_METRICS_HOST=host)
        assert_found(clash, ("web:", f"both ask for port {port}"))
    assert await doctor(**web, TRACKSIDE_METRICS_PORT=port, TRACKSIDE_METRICS_HOST="::1") == []

    with socket.create_server(("127.0.0.1", unused_tcp_port)):
        assert_found(await doctor("warning", **web), ("is in use", "only while the bot runs"))

    def forbid(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(socket.socket, "bind", forbid)
    assert_found(await doctor(**web), ("cannot listen", "Permission denied"))
