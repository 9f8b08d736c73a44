"""A Discord server for tests, which checks the limits that simcord lets pass."""

import json
import re
from contextlib import suppress

import discord
import simcord
from simcord.results import to_discord_message

from tests.support.catalog import in_edition
from tests.support.host import Harness, easy_move
from trackside.bot.client import DiscordBot
from trackside.bot.views.controls import view_of
from trackside.support.workers.pool import Workers
from trackside.tables.model.table import Caller
from trackside.web.links import Links


def controls(message):
    """Every button and menu of a message, as Discord's JSON."""
    return [control for row in _rows(message) for control in row]


def _rows(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [row["components"] for row in rows]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def links(message):
    """The addresses of a message's link buttons."""
    return [control["url"] for control in controls(message) if control.get("url")]


def menus(message):
    return [control for control in controls(message) if "options" in control]


def menu(message, title):
    return next(each for each in menus(message) if title in each["placeholder"])


def deadline_in(message):
    (moment,) = set(re.findall(r"runs out.*?<t:(\d+):R>", message.content))
    return int(moment)


def check_limits(message):
    assert len(message.content) <= 2000
    assert len(message.components) <= 5
    assert sum(not each.filename.endswith(".json") for each in message.attachments) <= 1
    for attachment in message.attachments:
        assert 0 < attachment.size < 10 * 2**20
        assert 0 < len(attachment.description) <= 1024
    assert all(0 < len(row) <= 5 for row in _rows(message))
    ids = [control["custom_id"] for control in controls(message) if not control.get("url")]
    assert all(len(url) <= 512 for url in links(message))
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)
    for each in menus(message):
        values = [option["value"] for option in each["options"]]
        assert 0 < len(values) == len(set(values)) <= 25


def _at(who, message):
    """The member, or for a message among their DMs, their user."""
    channel_id = getattr(message, "channel_id", None) or message.channel.id
    return who.user if channel_id == who.user.dm_channel.id else who


class Server(Harness):
    def __init__(self, database, catalog, seed=1):
        super().__init__(database, catalog, seed)
        self.expected_errors = []
        self.web_url = None  # with one, the next start makes links to the live board

    async def _bot(self):
        """A new bot on newly opened tables, as the app starts them."""
        await self.open_tables()
        self.tables.scheduler.stand()
        await self.tables.resume()
        self.links = self.web_url and await Links.open(self.tables, self.web_url)
        return DiscordBot(self.tables, shard_count=1, board_link=self.links and self.links.url_for)

    async def switch_on_links(self, url="https://games.example.org"):
        self.web_url = url
        await self.restart()

    async def close_tables(self):
        await self.tables.stand_down()
        await self.bot.detach()
        await self.tables.close()

    async def start(self):
        self.bot = await self._bot()
        self.env = simcord.Env(self.bot, settle_timeout=120)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.people = {}
        self.ann, self.bob, self.cat = map(self.person, ("ann", "bob", "cat"))

    async def stop(self):
        await self.env.shutdown()
        await self.close_tables()

    async def restart(self, down_for=0, finish_work=True):
        await self.close_tables()
        self.clock.time += down_for
        self.bot = await self._bot()
        await self.env.restart_bot(self.bot)
        if finish_work:
            await self.finish_work()

    def do_not_wait_for_workers(self, monkeypatch):
        """Lets a request return, and the next be made, while a computer is still thinking."""
        run = Workers.run

        async def unawaited(*job):
            with suppress(simcord.SetupError):  # work that began before the bot, as after a restart
                return await self.env.external_wait(run(*job), reason="a worker")
            return await run(*job)

        monkeypatch.setattr(Workers, "run", unawaited)

    async def finish_work(self):
        await self._settle()
        await self.env.settle()

    async def wait(self, seconds):
        await self.clock.advance(seconds, self._settle)

    async def _settle(self):
        await self.tables.settle()
        await self.bot.tidier.tasks.finish(120)

    def person(self, name, **member):
        actor = self.guild.add_member(self.env.create_user(name), **member)
        self.people[actor.id] = actor
        return actor

    def manager(self, name="max", permission="manage_channels"):
        role = self.guild.create_role(name, permissions=discord.Permissions(**{permission: True}))
        return self.person(name, roles=[role])

    async def thread(self, name="side table"):
        """Opens a thread of the channel."""
        await self.bot.get_channel(self.channel.id).create_thread(
            name=name, type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return self.channel.threads[-1]

    async def refused(self, request):
        """The text of the private refusal that a request gets, which must change nothing."""
        before = self.everything()
        answer = await request
        why, _, remedy = answer.content.partition("\n")
        assert why.startswith("⚠️")
        assert remedy
        assert self.everything() == before
        return answer.content

    def fail_posts(self, channel=None, **fault):
        path = f"/channels/{(channel or self.channel).id}/messages"
        self.env.inject_error("POST", path, **fault)

    def attempts(self, channel=None):
        """The JSON of every try to post in a channel."""
        sending = "POST", f"/channels/{(channel or self.channel).id}/messages"
        return [each.json for each in self.env.http_requests if (each.method, each.path) == sending]

    async def slash(self, who, name, /, **options):
        """The answer to a command, which is always private."""
        result = await who.slash(self.channel, name, **options)
        assert result.response.ephemeral
        check_limits(result.response)
        return result.response

    async def click(self, who, message, label):
        """The private answer to a click, or None if it had none."""
        return self._answer(await _at(who, message).click(message, label=label))

    async def pick(self, who, message, title, label):
        """Chooses from the menu with `title` in its name, turning pages to find `label`."""
        for _ in range(30):
            found = menu(message, title)
            values = {option["label"]: option["value"] for option in found["options"]}
            value = values.get(label) or values["More…"]
            result = await _at(who, message).select(message, [value], custom_id=found["custom_id"])
            message = self._answer(result)
            if label in values:
                return message
        raise AssertionError(f"No page of {title!r} has {label!r}.")

    async def invite(self, who, lobby, *people):
        (menu,) = (each for each in controls(lobby) if "Invite" in each.get("placeholder", ""))
        return self._answer(await who.select(lobby, people, custom_id=menu["custom_id"]))

    async def own_move(self, who):
        """The first step of building a move, past any proposals."""
        draft = await self.click(who, self.last_post, "Play")
        return (
            await self.click(who, draft, "My own move") if "My own move" in labels(draft) else draft
        )

    async def confirm_first(self, who, message=None):
        """Two taps: Play, under the board or on another message, and Confirm."""
        draft = await self.click(who, message or self.last_post, "Play")
        receipt = await self.click(who, draft, "Confirm")
        assert "You played" in receipt.content
        return receipt

    def _answer(self, result):
        assert result.acknowledged
        answers = [each for each in (*result.followups, result.response) if each and each.ephemeral]
        for each in answers:
            check_limits(each)
        return answers[0] if answers else None

    @property
    def posts(self):
        """What everybody sees in the channel."""
        return self.channel.history()

    def _latest_posts(self):
        """Newest first, and only as far as they are read: simcord would build them all."""
        stored = self.env.backend.messages.get(self.channel.id, {})
        for message in sorted(stored.values(), key=lambda each: each.id, reverse=True):
            if message.visible_to(None):
                yield to_discord_message(self.env, message)

    @property
    def last_post(self):
        post = next(self._latest_posts())
        check_limits(post)
        return post

    def dms(self, who):
        return who.user.dm_channel.history()

    async def begin(self, *people, computers=0, level="easy", edition=None, **options):
        await self.slash(people[0], "new", **options)
        if edition:
            self.change_edition(options["map"], edition)
        for person in people[1:]:
            await self.slash(person, "join")
        for _ in range(computers):
            await self.slash(people[0], "computer", level=level)
        assert "has begun" in (await self.slash(people[0], "start")).content

    def change_edition(self, map_id, edition):
        """Puts the one table on another edition of its map, as if an earlier release opened it."""
        self.sql("UPDATE maps SET source = ?", in_edition(map_id, edition).source)

    async def end(self, who):
        """With the agreement of all who are asked for it."""
        answer = await self._confirm(who, "end", "End the game")
        if "I have asked the table" in answer.content:
            question = self.asking("Agree")
            for user_id in question.raw_mentions:
                answer = await self.click(self.people[user_id], question, "Agree")
        return answer

    async def ask_to_end(self, who):
        return await self._confirm(who, "end", "End the game")

    async def resign(self, who):
        return await self._confirm(who, "resign", "Resign")

    async def forget(self, who):
        return await self._confirm(who, "forget-me", "Forget me")

    async def _confirm(self, who, command, label):
        return await self.click(who, await self.slash(who, command), label)

    async def forge(self, row):
        """A post of the bot's, with controls that none of its screens made."""
        await self.bot.get_partial_messageable(self.channel.id).send(view=view_of([row]))
        await self.env.settle()
        return self.last_post

    async def copy_of(self, post, channel=None):
        """A post with the same buttons, as on a phone that has not seen them taken off."""
        post = getattr(post, "message", post)  # of a private answer
        view, channel = discord.ui.View.from_message(post, timeout=None), channel or self.channel
        view.stop()
        await self.bot.get_partial_messageable(channel.id).send("A copy", view=view)
        await self.env.settle()
        return channel.last_message

    def to_move(self):
        """Whom the latest board asks to move."""
        board = next(post for post in self._latest_posts() if post.attachments)
        return [self.people[user] for user in board.raw_mentions]

    async def order(self):
        """The people in their seats, with None for a computer's."""
        return [self.people.get(seat.user_id) for seat in (await self.table()).row.seats]

    def asking(self, label):
        """The latest post that has this button."""
        return next(post for post in self._latest_posts() if label in labels(post))

    def reminders(self):
        """The JSON of all that were posted, though the spent ones have gone."""
        return [
            sent for sent in self.attempts() if "The game is waiting for you" in sent["content"]
        ]

    def boards(self):
        return [post for post in self.posts if post.attachments]

    async def suggestions(self, who, typed=""):
        choices = await who.autocomplete(self.channel, "play", "move", typed)
        assert len(choices) <= 25
        assert all(len(choice["name"]) <= 100 for choice in choices)
        return choices

    async def play(self, *moves):
        for move in moves:
            answer = await self.slash(self.to_move()[0], "play", move=move)
            assert "You played" in answer.content

    async def play_suggested(self):
        await self.play((await self.suggestions(self.to_move()[0]))[0]["value"])

    async def play_easy(self):
        """Types the weakest computer's move, which costs far less to find than the suggestions."""
        await self.play(easy_move(await self.table(), self.to_move()[0].id))

    async def record(self):
        attached = next(a for a in self.last_post.attachments if a.filename.endswith(".json"))
        return json.loads(await attached.read())

    async def play_to_the_end(self):
        while self.to_move():
            await self.play_easy()

    async def table(self):
        return await self.tables.venues.find(Caller(self.guild.id, self.channel.id, 0, ""))

    def moves(self):
        """Those of the channel's games."""
        query = "SELECT move FROM moves JOIN tables ON id = table_id WHERE channel_id = ?"
        query += " AND NOT undone ORDER BY moves.version"
        return [move for (move,) in self.sql(query, self.channel.id)]

    async def rename(self, who, nick):
        member = await self.bot.get_guild(self.guild.id).fetch_member(who.id)
        await member.edit(nick=nick)
        await self.env.settle()

    def pings_of(self, who):
        allowed = (sent.get("allowed_mentions", {}).get("users", ()) for sent in self.attempts())
        return sum(who.id in users for users in allowed)

    def everything(self):
        """All that a refused request must leave as it was."""
        return self.dump(), [(post.id, post.content) for post in self.posts]
