"""Has an earlier commit's bot play on simcord, and keeps what it stored as a test fixture.

    python scripts/make_upgrade_fixture.py COMMIT [--only NAME,NAME] [--folder NAME]

It writes tests/fixtures/schema-N/, where N is the schema of that commit. Run it once for each
release that changes the schema, and never again: the point is that the files stay as they were.
What a schema comes to store later goes in another folder.

    database.sql   the whole database
    games.json     for each game: its channel, hands, unsent messages and posted buttons
    records/       each begun game as a record
"""

import argparse
import asyncio
import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PHASES = ("draft", "books", "auction", "picks", "first-action", "last-actions", "administration")
NO_PERMISSION = {"status": 403, "code": 50013, "times": None}

Server = Any  # that commit's tests/support/server.py
Scenario = Callable[[Server], Awaitable[dict[str, Any] | None]]  # which may add to its facts


async def play_until(server: Server, reached: Callable[[Any], object]) -> None:
    while not reached((await server.table()).public_view()):
        await server.play_suggested()


def fewest(server: Server, name: str) -> list[Any]:
    return [server.ann, server.bob, server.cat][: server.catalog.find(name).info.min_players]


async def lobby(name: str, server: Server) -> None:
    await server.slash(server.ann, "new", map=name)
    await server.slash(server.bob, "join")


async def trans_america(options: dict[str, Any], round_: int, moves: int, server: Server) -> None:
    await server.begin(server.ann, server.bob, server.cat, **options)
    await play_until(server, lambda view: view.round == round_ and len(view.moves) == moves)


async def vexation(server: Server) -> None:
    await server.begin(server.ann, server.bob, map="europe", vexation=True, points=2)
    await play_until(server, lambda view: len(view.moves) > 5)
    best = (await server.suggestions(server.to_move()[0]))[0]["value"]
    await server.play(best.split()[0].replace("-", "="))


async def tramways(name: str, phase: str, round_: int, server: Server) -> None:
    await server.begin(*fewest(server, name), map=name)
    first_round = 0 if phase in PHASES[:2] else round_
    await play_until(server, lambda view: view.phase == phase and view.round >= first_round)
    if len((await server.table()).public_view().queue) > 1:  # into the middle of the phase
        await server.play_suggested()


async def computer_to_move(name: str, server: Server) -> None:
    await server.begin(*fewest(server, name)[:-1], computers=1, map=name)
    while (await server.table()).row.computer_to_move is None:
        await server.play_suggested()


async def letters_owed(name: str, server: Server) -> None:
    dan = server.person(f"dan of {name}")
    await server.slash(dan, "new", map=name)
    server.fail_posts(**NO_PERMISSION)
    server.fail_posts(dan.user.dm_channel, **NO_PERMISSION)
    lobby_post = f"/channels/{server.channel.id}/messages/{server.last_post.id}"
    server.env.inject_error("PATCH", lobby_post, **NO_PERMISSION)
    for other in fewest(server, name)[1:]:
        await server.slash(other, "join")
    await server.slash(dan, "start")
    while not server.sql("SELECT 1 FROM outbox WHERE recipient_id = ?", dan.id):
        await play_unseen(server)
    await play_unseen(server)


async def play_unseen(server: Server) -> None:
    row = (await server.table()).row
    who = server.people[row.seats[row.waiting[0]].user_id]
    await server.slash(who, "play", move=(await server.suggestions(who))[0]["value"])


async def finished(options: dict[str, Any], server: Server) -> None:
    await server.begin(server.ann, server.bob, **options)
    while server.to_move():
        await server.play_suggested()
    if server.last_post.components:  # schema 1 has no reviews
        await server.click(server.ann, server.last_post, "Review")


async def ended(scenario: Scenario, server: Server) -> None:
    await scenario(server)
    question = await server.slash(server.ann, "end")
    await server.click(server.ann, question, next(iter(buttons_of(question))))
    if "Agree" in buttons_of(asked := server.last_post):  # from schema 4 on
        for user_id in asked.raw_mentions:
            await server.click(server.people[user_id], asked, "Agree")


async def long_game(server: Server) -> None:
    """Plays a game that stores all that a game of weeks does. It needs schema 3 or later."""
    fay, gus, hal, ivy = map(server.person, ("fay", "gus", "hal", "ivy"))
    await server.slash(fay, "settings", timezone="Tokyo", quiet_hours="23-7", colour="white")
    await server.begin(fay, gus, hal, map="america", pace="daily", points=1)
    await server.slash(fay, "notes", text="Go west")
    await server.slash(fay, "vacation", days=2)
    await server.slash(server.cat, "watch")
    await server.slash(hal, "replace", user=ivy)
    await server.click(ivy, server.last_post, "Take the seat")
    first = server.to_move()[0]
    await server.play("hub A2")
    await server.slash(first, "undo")
    await server.play("hub E9")
    await server.slash(first, "plan", move="route")


async def club(server: Server) -> dict[str, str]:
    """Stores a server's settings, a tournament, a lesson, a name and a link. It needs schema 9."""
    from trackside.web.links import Links

    jay, kim, channel = server.manager("jay", "administrator"), server.person("kim"), server.channel
    await server.slash(jay, "tournament create", name="Cup", rounds=1, points=1)
    for person in (jay, kim):
        await server.slash(person, "tournament join")
    await server.slash(jay, "tournament start")
    await server.wait(60)
    server.channel = channel.threads[-1]
    await server.play_to_the_end()
    await server.wait(60)
    server.channel = channel
    await server.click(kim, await server.slash(kim, "learn", game="tramways"), "Skip")
    await server.begin(jay, kim, map="america", name="Friday", rated=False, points=1)
    await server.slash(jay, "server", pace="relaxed")
    links = await Links.open(server.tables, "https://games.example.org")
    return {"link": await links.url_for(await server.table(), kim.id)}


async def invitations(server: Server) -> None:
    """A private lobby that has invited Bob and kicked Cat, and a sign-up. It needs schema 9."""
    await server.slash(server.ann, "new", private=True, seats=3)
    await server.invite(server.ann, server.posts[0], server.bob, server.cat)
    await server.click(server.cat, server.last_post, "Accept")
    await server.slash(server.ann, "kick", user=server.cat)
    await server.slash(server.manager("lee", "administrator"), "tournament create", name="Plate")
    await server.slash(server.bob, "tournament join")


async def tournament_table(server: Server) -> dict[str, int]:
    """The first of a tournament's two rounds, under way. It needs schema 9."""
    max_, channel = server.manager("max", "administrator"), server.channel
    await server.slash(max_, "tournament create", name="Shield", rounds=2, points=1)
    for person in (server.ann, server.bob):
        await server.slash(person, "tournament join")
    await server.slash(max_, "tournament start")
    await server.wait(60)
    server.channel = channel.threads[-1]
    await server.play_suggested()
    return {"parent": channel.id}


async def planned(server: Server) -> dict[str, str]:
    """A plan in Tramways, a spectator's link, and Cat's practice game. It needs schema 9."""
    from trackside.web.links import Links

    await tramways("paris", "auction", 1, server)
    waiting = next(who for who in await server.order() if who not in server.to_move())
    await server.slash(waiting, "plan", move="pass")
    await server.cat.user.slash("new", map="europe")
    await server.click(server.cat, server.dms(server.cat)[-1], "Start")
    links = await Links.open(server.tables, "https://games.example.org")
    link = await links.url_for(await server.table(), server.person("ned").id)
    return {"planner": waiting.name, "spectator's link": link}


SCENARIOS: dict[str, Scenario] = {
    "america-lobby": partial(lobby, "america"),
    "america-hubs": partial(trans_america, {"map": "america", "points": 1}, 0, 1),
    "america-mid-round": partial(trans_america, {"map": "america", "points": 1}, 0, 16),
    "america-later-round": partial(trans_america, {"map": "america"}, 1, 7),
    "europe-vexation": vexation,
    "america-computer": partial(computer_to_move, "america"),
    "america-letters": partial(letters_owed, "america"),
    "america-finished": partial(finished, {"map": "america", "points": 1}),
    "america-ended": partial(ended, partial(trans_america, {"map": "america"}, 0, 6)),
    "america-closed-lobby": partial(ended, partial(lobby, "america")),
    "america-long": long_game,
    "paris-lobby": partial(lobby, "paris"),
    **{f"paris-{phase}": partial(tramways, "paris", phase, 1) for phase in PHASES},
    **{f"new-york-{phase}": partial(tramways, "new-york", phase, 2) for phase in PHASES},
    "new-york-last-round": partial(tramways, "new-york", "last-actions", 6),
    "paris-computer": partial(computer_to_move, "paris"),
    "paris-letters": partial(letters_owed, "paris"),
    "new-york-finished": partial(finished, {"map": "new-york"}),
    "paris-ended": partial(ended, partial(tramways, "paris", "auction", 1)),
    "america-club": club,
    "america-invitations": invitations,
    "america-tournament": tournament_table,
    "paris-planned": planned,
}


def buttons_of(message: Any) -> dict[str, str]:
    from tests.support.server import controls

    return {each["label"]: each["custom_id"] for each in controls(message) if "label" in each}


async def open_draft(server: Server, table: Any) -> dict[str, Any]:
    """Takes a draft as far as Confirm, and returns that button and the move that it plays."""
    from tests.support.server import menus

    seat = table.row.waiting[0]
    who = server.people[table.row.seats[seat].user_id]
    draft = await server.click(who, server.last_post, "Play")
    while "Confirm" not in buttons_of(draft) or not draft_move(table, seat, draft):
        if not menus(draft):
            return {}
        first = menus(draft)[0]
        chosen = await who.select(
            draft, [first["options"][0]["value"]], custom_id=first["custom_id"]
        )
        draft = chosen.response
    confirm = buttons_of(draft)["Confirm"]
    return {"seat": seat, "confirm": confirm, "plays": draft_move(table, seat, draft)}


def draft_move(table: Any, seat: int, draft: Any) -> str | None:
    text = buttons_of(draft)["Confirm"].split(":", 5)[-1]
    return table.match.rules.draft(table.private_view(seat), text).move


async def describe(server: Server, record_file: Path) -> dict[str, Any]:
    table = await server.table()
    row = table.row
    owed = "SELECT recipient_id FROM outbox WHERE table_id = ? ORDER BY id"
    game = {
        "channel": row.channel_id,
        "status": row.status,
        "seats": [seat.name for seat in row.seats],
        "to_move": row.waiting,
        "owed_to": [recipient for (recipient,) in server.sql(owed, row.id)],
        "buttons": buttons_of(server.posts[0] if row.status == "lobby" else server.last_post),
    }
    if row.snapshot:
        record = table.match.record(table.state, server.moves())
        await asyncio.to_thread(record_file.write_text, record.to_json(), "utf-8")
        game["hands"] = [table.private_view(seat).hand for seat in range(len(row.seats))]
        game["scores"] = table.match.rules.result(table.state).scores
    if row.waiting and row.computer_to_move is None and not game["owed_to"]:
        game["draft"] = await open_draft(server, table)
    return game


async def make(scratch: Path, commit: str, names: list[str], folder_name: str | None) -> None:
    # This runs on that commit's code, and these are the names that every commit answers to.
    from trackside.bot.games.catalog import Catalog
    from trackside.bot.tables.errands import Errands

    from tests.support.server import Server

    server = Server(scratch / "trackside.db", Catalog.load())
    await server.start()
    try:
        # As when the bot is stopped while they think: no computer's move is ever stored.
        tables = server.bot.tables
        thinking = "_thinking" if hasattr(tables, "_thinking") else "_computers"
        setattr(tables, thinking, Errands(lambda _: asyncio.sleep(0)))
        ((schema,),) = server.sql("PRAGMA user_version")
        folder = ROOT / "tests" / "fixtures" / (folder_name or f"schema-{schema}")
        (folder / "records").mkdir(parents=True)
        games = {}
        for name in names:
            server.channel = server.guild.create_text_channel(name)
            more = await SCENARIOS[name](server) or {}
            games[name] = await describe(server, folder / "records" / f"{name}.json") | more
            print(name, file=sys.stderr)
    finally:
        await server.stop()
    people = {
        who.name: {"id": who.id, "dms": who.user.dm_channel.id} for who in server.people.values()
    }
    write_fixture(
        folder, server.database, {"commit": commit, "guild": server.guild.id}, people, games
    )


def write_fixture(folder: Path, database: Path, facts: dict, people: dict, games: dict) -> None:
    with closing(sqlite3.connect(database)) as db:
        pragmas = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version", "journal_mode")
        ]
        (folder / "database.sql").write_text("\n".join([*pragmas, *db.iterdump(), ""]), "utf-8")
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(game)}" for name, game in games.items())
    head = json.dumps({**facts, "people": people}).removesuffix("}")
    (folder / "games.json").write_text(f'{head},\n"games": {{\n{lines}\n}}}}\n', "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit")
    parser.add_argument("--only", default=",".join(SCENARIOS), help="which games to play")
    parser.add_argument("--folder", help="where in tests/fixtures, if not schema-N")
    parser.add_argument("--unpacked", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.unpacked:
        asyncio.run(make(given.unpacked, given.commit, given.only.split(","), given.folder))
        return
    with TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", given.commit])
        subprocess.run(["tar", "-xC", old], input=archive, check=True)
        that_code = {**os.environ, "PYTHONPATH": os.pathsep.join([f"{old}/src", old])}
        again = [sys.executable, __file__, *sys.argv[1:], "--unpacked", old]
        sys.exit(subprocess.run(again, env=that_code, check=False).returncode)


if __name__ == "__main__":
    main()
