"""Who may do what in a running game, and in a lobby."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from tests.support.clock import DAY
from tests.support.clubs import channel_for
from tests.support.server import labels
from trackside.bot.views.controls import Button, Click

ROLES = "player", "waiting", "host", "manager", "spectator", "replaced", "outsider"
#   player: whose turn it is           waiting: a player out of turn, who has moved
#   host: a player out of turn too     manager, spectator: have no seat
#   replaced: had one                  outsider: in another server, where they are a manager
#   (`/tables`, `/stats` and `/server` are for the caller's server; Join 1 is for another lobby)
# ✓ is done or shown, ? is put to the table, and · is refused and changes nothing.
WHO_MAY = """
                player waiting host manager spectator replaced outsider
play            ✓      ·       ·    ·       ·         ·        ·
[Play]          ✓      ✓       ✓    ·       ·         ·        ·
hand            ✓      ✓       ✓    ·       ·         ·        ·
[My_hand]       ✓      ✓       ✓    ·       ·         ·        ·
plan            ✓      ✓       ✓    ·       ·         ·        ·
notes           ✓      ✓       ✓    ·       ·         ·        ·
undo            ?      ✓       ?    ·       ·         ·        ·
pause           ?      ?       ✓    ✓       ·         ·        ·
resume          ✓      ✓       ✓    ✓       ·         ·        ·
[Agree]         ✓      ·       ✓    ✓       ·         ·        ·
[Decline]       ✓      ✓       ✓    ·       ·         ·        ·
resign          ✓      ✓       ✓    ·       ·         ·        ·
replace         ✓      ✓       ✓    ·       ·         ·        ·
replace:player  ✓      ·       ·    ✓       ·         ·        ·
replace:robot   ·      ·       ✓    ✓       ·         ·        ·
[Take_the_seat] ·      ·       ·    ✓       ✓         ·        ·
[Withdraw]      ·      ✓       ✓    ✓       ·         ·        ·
end             ·      ·       ✓    ✓       ·         ·        ·
join            ·      ·       ·    ·       ·         ·        ·
computer        ·      ·       ·    ·       ·         ·        ·
kick            ·      ·       ·    ·       ·         ·        ·
board           ✓      ✓       ✓    ✓       ✓         ✓        ·
log             ✓      ✓       ✓    ✓       ✓         ✓        ·
replay          ✓      ✓       ✓    ✓       ✓         ✓        ·
show            ✓      ✓       ✓    ✓       ✓         ✓        ·
watch           ✓      ✓       ✓    ✓       ✓         ✓        ·
tables          ✓      ✓       ✓    ✓       ✓         ✓        ✓
[Join_1]        ✓      ✓       ✓    ✓       ✓         ✓        ·
stats           ✓      ✓       ✓    ✓       ✓         ✓        ✓
server          ·      ·       ·    ·       ·         ·        ✓
"""
# A private lobby, whose host has no seat.
IN_A_LOBBY = """
                host player invited manager stranger kicked
[Accept]        ✓    ·      ✓       ·       ·        ·
[Decline]       ·    ·      ✓       ·       ·        ·
[Invite]        ✓    ·      ·       ✓       ·        ·
[Start]         ✓    ·      ·       ✓       ·        ·
[Keep_it_open]  ✓    ·      ·       ✓       ·        ·
kick            ✓    ·      ·       ✓       ·        ·
"""


class Scene:
    """A game with everybody in their role, to which the database can be set back."""

    def __init__(self, server):
        self.server = server

    async def set_up(self):
        server = self.server
        replaced, server.seeds = server.person("dan"), count(38)
        await server.begin(server.ann, server.bob, replaced, computers=1)
        await server.slash(replaced, "replace")
        await server.click(server.cat, server.last_post, "Take the seat")
        order, waiting, player = await server.order(), server.bob, server.cat
        assert order == [server.ann, None, waiting, player]
        for _ in range(5):
            await server.play_suggested()

        self.board, self.move = server.last_post, (await server.suggestions(player))[0]["value"]
        cast = (await server.table()).cast
        self.colours = {"player": cast[order.index(player)], "robot": cast[order.index(None)]}
        people = player, waiting, server.ann, server.manager(), server.person("eve"), replaced
        self.people = dict(zip(ROLES, people, strict=False))
        away = server.env.create_guild("elsewhere")
        self.elsewhere = away.create_text_channel("there")
        self.people["outsider"] = away.add_member(away.owner)
        self.abroad = away.add_member(waiting.user)
        command = next(c for c in await server.bot.tree.fetch_commands() if c.name == "server")
        server.guild.set_command_permissions(command, {server.guild.default_role: True})
        self.saved = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(server.database)) as db:
            db.backup(self.saved)

    def set_back(self):
        with closing(sqlite3.connect(self.server.database)) as db:
            self.saved.backup(db)

    async def prepare(self, deed):
        """Returns the post whose button is to be clicked."""
        server = self.server
        if deed == "resume":
            await server.slash(server.ann, "pause")
        elif deed in ("[Agree]", "[Decline]"):
            await server.slash(self.people["waiting"], "pause")
        elif deed in ("[Take_the_seat]", "[Withdraw]"):
            await server.slash(self.people["waiting"], "replace")
        elif deed == "[Join_1]":
            await server.person("fay").slash(server.guild.create_text_channel("other"), "new")
            return await server.copy_of(await server.slash(server.ann, "tables"))
        else:
            return await server.copy_of(self.board)
        return server.last_post

    async def attempt(self, role, deed, post):
        who, (name, _, seat) = self.people[role], deed.partition(":")
        if deed.startswith("["):
            label = deed.strip("[]").replace("_", " ")
            if role == "outsider":  # they cannot click it, so they are given a copy
                post = await self.server.copy_of(post, self.elsewhere)
            return await self.server.click(who, post, label)
        options = {
            "play": {"move": self.move},
            "plan": {"move": "route"},
            "notes": {"text": "mine"},
            "kick": {"user": self.abroad if role == "outsider" else self.people["waiting"]},
            "replace": {"seat": self.colours[seat].livery.name} if seat else {},
        }.get(name, {})
        channel = self.elsewhere if role == "outsider" else self.server.channel
        return (await who.slash(channel, name, **options)).response


async def test_who_may_do_what(server):
    scene = Scene(server)
    await scene.set_up()
    header, *rows = (line.split() for line in WHO_MAY.strip().splitlines())
    assert tuple(header) == ROLES
    found = []
    for deed, *_ in rows:
        marks, post = [], None
        for role in ROLES:
            if post is None:
                scene.set_back()
                post = await scene.prepare(deed)
            before = server.everything()
            answer = await scene.attempt(role, deed, post)
            assert answer.ephemeral
            if answer.content.startswith("⚠️"):
                assert server.everything() == before, (deed, role)
                marks.append("·")
            else:
                assert "went wrong" not in answer.content
                marks.append("?" if "asked the table" in answer.content else "✓")
                post = None
        found.append([deed, *marks])
    assert found == rows


async def test_who_may_do_what_in_a_lobby(server):
    roles, *rows = (line.split() for line in IN_A_LOBBY.strip().splitlines())
    people = {r: server.manager() if r == "manager" else server.person(r) for r in roles}
    host, player, invited, _, _, kicked = people.values()
    await server.slash(host, "new", private=True, play=False)
    lobby = server.last_post
    await server.invite(host, lobby, player, invited, kicked)
    await server.slash(host, "kick", user=kicked)
    await server.slash(host, "computer")
    await server.slash(player, "join")
    await server.wait(6 * DAY)
    scene, found = Scene(server), []
    scene.saved = sqlite3.connect(":memory:")
    with closing(sqlite3.connect(server.database)) as db:
        db.backup(scene.saved)
    names = {deed: deed.strip("[]").replace("_", " ") for deed, *_ in rows}
    posts = {n: lobby if n in ("Invite", "kick") else server.asking(n) for n in names.values()}
    copies = {name: await server.copy_of(post) for name, post in posts.items()}

    for deed, name in names.items():
        found.append([deed])
        for who in people.values():
            scene.set_back()
            before = server.everything()
            if name == "kick":
                answer = await server.slash(who, "kick", user=server.cat)
            elif name == "Invite":
                answer = await server.invite(who, copies[name], server.cat)
            else:
                answer = await server.click(who, copies[name], name)
            refused = answer is not None and answer.content.startswith("⚠️")
            assert (server.everything() == before) == refused, (deed, who)
            found[-1].append("·" if refused else "✓")
    assert found == rows


# A finished game of a private channel, asked about in a public one. The viewer can see both.
LOOKING_BACK = """
                 player viewer stranger outsider
[Finished_games] ✓      ✓      ·        ·
[Replay_1]       ✓      ✓      ·        ·
[Next]           ✓      ✓      ·        ·
[Lower_ratings]  ✓      ✓      ✓        ·
"""


async def test_who_may_look_back(server):
    away = server.env.create_guild("elsewhere")
    elsewhere, outsider = away.create_text_channel("there"), away.add_member(away.owner)
    people, lounge = (server.ann, server.bob, server.cat, outsider), server.channel
    server.channel = channel_for(server, "den", server.ann, server.bob)
    await server.begin(server.ann, computers=1, points=1)
    await server.play_to_the_end()
    server.channel, ann = lounge, str(server.ann.id)
    clicks = {
        "Finished games": (Click("past", text=ann), "Trans America"),
        "Replay 1": (Click("recall", 1, text="0"), "move 0"),
        "Next": (Click("replay", 1, text="1"), "move 1"),
        "Lower ratings": (Click("ratings", version=1, text=ann), "Results"),
    }
    for deed, *marks in (line.split() for line in LOOKING_BACK.strip().splitlines()[1:]):
        click, shown = clicks[label := deed.strip("[]").replace("_", " ")]
        for who, mark in zip(people, marks, strict=True):
            post = await server.forge([Button(label, click)])
            post = await server.copy_of(post, elsewhere) if who is outsider else post
            answer = (await who.click(post, label=label)).response.content
            assert (shown in answer and not answer.startswith("⚠️")) == (mark == "✓"), (deed, answer)


TOURNAMENT_ROLES = "organiser", "player", "manager", "spectator", "outsider"
# Before the start, and after it with one table void. The organiser does not play.
WHO_MAY_AT_A_SIGN_UP = """
                 organiser player manager spectator outsider
create           ·         ·      ·       ·         ✓
join             ✓         ·      ✓       ✓         ·
[Join]           ✓         ·      ✓       ✓         ·
leave            ·         ✓      ·       ·         ·
[Leave]          ·         ✓      ·       ·         ·
start            ✓         ·      ✓       ·         ·
[Start]          ✓         ·      ✓       ·         ·
remove           ✓         ·      ✓       ·         ·
cancel           ✓         ·      ✓       ·         ·
"""
WHO_MAY_IN_A_TOURNAMENT = """
                 organiser player manager spectator outsider
join             ·         ·      ·       ·         ·
start            ·         ·      ·       ·         ·
leave            ·         ✓      ·       ·         ·
[Leave_it]       ·         ✓      ·       ·         ·
standings        ✓         ✓      ✓       ✓         ·
[Full_standings] ✓         ✓      ✓       ✓         ·
[Next_page]      ✓         ✓      ✓       ✓         ·
export           ✓         ✓      ✓       ✓         ·
remove           ✓         ·      ✓       ·         ·
restart          ✓         ·      ✓       ·         ·
cancel           ✓         ·      ✓       ·         ·
[Cancel_it]      ✓         ·      ✓       ·         ·
"""


@pytest.mark.parametrize(
    "expected", [WHO_MAY_AT_A_SIGN_UP, WHO_MAY_IN_A_TOURNAMENT], ids=["sign-up", "running"]
)
async def test_who_may_do_what_in_a_tournament(server, expected):
    away = server.env.create_guild("elsewhere")
    elsewhere, outsider = away.create_text_channel("there"), away.add_member(away.owner)
    people = server.ann, server.bob, server.manager(), server.person("eve"), outsider
    await server.slash(server.ann, "tournament create", name="Cup")
    for player in (server.bob, server.cat):
        await server.slash(player, "tournament join")
    posts = [server.last_post]
    if expected is WHO_MAY_IN_A_TOURNAMENT:
        await server.slash(server.ann, "tournament start")
        await server.finish_work()
        question = (await server.ann.slash(server.channel.threads[0], "end")).response
        await server.click(server.ann, question, "End the game")
        await server.finish_work()
        posts = [
            server.posts[0],
            await server.slash(server.bob, "tournament leave"),
            await server.slash(server.ann, "tournament cancel"),
            await server.forge([Button("Next page", Click("ranks", version=1, text="1"))]),
        ]
    await server.tables.director.stop()  # so that only the deed itself changes anything
    saved = server.sql("SELECT open, document FROM tournaments")[0]

    header, *rows = (line.split() for line in expected.strip().splitlines())
    assert tuple(header) == TOURNAMENT_ROLES
    options, abroad = (
        {"create": {"name": "Mug"}, "restart": {"table": 1}},
        away.add_member(server.cat.user),
    )
    for deed, *marks in rows:
        for who, mark in zip(people, marks, strict=True):
            server.sql("UPDATE tournaments SET open = ?, document = ? WHERE id = 1", *saved)
            channel, label = elsewhere if who is outsider else server.channel, deed.strip("[]")
            if label == deed:
                before = server.everything()
                options["remove"] = {"user": abroad if who is outsider else server.cat}
                command = who.slash(channel, f"tournament {deed}", **options.get(deed, {}))
                answer = (await command).response
            else:
                label = label.replace("_", " ")
                post = await server.copy_of(next(p for p in posts if label in labels(p)), channel)
                before = server.everything()
                answer = await server.click(who, post, label)
            assert answer.ephemeral
            assert "went wrong" not in answer.content
            assert answer.content.startswith("⚠️") == (mark == "·"), (deed, answer.content)
            assert mark == "✓" or server.everything() == before
            server.sql("DELETE FROM tournaments WHERE id > 1")
