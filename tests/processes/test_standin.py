"""The stand-in holds a client to Discord's limits, and its faults reach discord.py."""

import asyncio
from io import BytesIO

import aiohttp
import discord
import pytest
import yarl
from discord.http import Route

from tests.support.standin import TOKEN, StandIn, until
from tests.support.standin.interactions import COMMAND


@pytest.fixture
async def client(stand_in, monkeypatch):
    """Plain discord.py, which has logged in."""
    monkeypatch.setattr(Route, "BASE", stand_in.api_base)
    gateway = "discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY"
    monkeypatch.setattr(gateway, yarl.URL(stand_in.gateway_url))
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
async def connected(client, stand_in):
    connection = asyncio.create_task(client.connect())
    await until(lambda: any(guild.channels for guild in client.guilds))
    yield client
    await client.close()
    await connection


def send(client, channel, text="hello", **more):
    return client.get_partial_messageable(channel.id).send(text, **more)


def picture(size=1, alt="a board"):
    return discord.File(BytesIO(b"x" * size), "board.png", description=alt)


async def code_of(request):
    with pytest.raises(discord.HTTPException) as refused:
        await request
    return refused.value.code


def link(url, **more):
    button = {"type": 2, "style": 5, "label": "Open", "url": url, **more}
    return {"components": [{"type": 1, "components": [button]}]}


def row(*ids):
    return {"type": 1, "components": [{"type": 2, "custom_id": each} for each in ids]}


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ({"content": "x" * 2001}, "content"),
        ({"content": " "}, "empty"),
        ({"content": "x", "nonce": "n" * 26}, "nonce"),
        ({"content": "@everyone"}, "ping"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "all embeds"),
        ({"components": [row(each) for each in "abcdef"]}, "rows"),
        ({"components": [row(*"abcdef")]}, "in a row"),
        ({"components": [row("a"), row("a")]}, "repeated"),
        ({"components": [row("x" * 101)]}, "custom_id"),
        (link("https://a.example/".ljust(513, "x")), "button url"),
        (link("http://localhost:8780/"), "well formed"),
        (link("https://a.example", custom_id="a"), "link button"),
    ],
)
async def test_a_message_past_a_limit_is_refused_and_noted(client, stand_in, body, limit):
    await code_of(client.http.request(Route("POST", stand_in.channel.messages_path), json=body))

    assert limit in stand_in.violations.pop()
    assert not stand_in.channel.messages


async def test_a_link_button_needs_no_id(client, stand_in):
    url = "http://127.0.0.1:8780/#".ljust(512, "x")
    await client.http.request(Route("POST", stand_in.channel.messages_path), json=link(url))
    assert [each["url"] for message in stand_in.channel.messages for each in message.controls] == [
        url
    ]


async def test_uploads_are_held_to_their_limits(client, stand_in):
    channel, most = stand_in.channel, 10 * 2**20
    await send(client, channel, "x" * 2000, file=picture(most, "x" * 1024), nonce="n" * 25)
    assert await code_of(send(client, channel, file=picture(most + 1))) == 40005
    assert await code_of(send(client, channel, file=picture(alt="x" * 1025))) == 50035

    assert [len(board.files[0].content) for board in channel.boards] == [most]
    assert len(stand_in.violations) == 2
    stand_in.violations.clear()


async def test_a_violation_fails_the_test_that_caused_it():
    with pytest.raises(AssertionError, match="no such route"):
        async with StandIn() as stand_in, aiohttp.ClientSession() as http:
            await http.get(f"{stand_in.api_base}/what", headers={"Authorization": f"Bot {TOKEN}"})


async def test_the_rate_limit_is_one_that_discord_py_waits_out(client, stand_in):
    stand_in.requests_per_second = 3
    while not stand_in.violations:
        await asyncio.gather(*(send(client, stand_in.add_channel("more")) for _ in range(4)))

    assert all(len(each.messages) == 1 for each in [*stand_in.channels.values()][1:])
    assert stand_in.invalid_requests == len(stand_in.violations)
    stand_in.violations.clear()


async def test_a_nonce_holds_for_its_window_even_if_the_reply_was_lost(client, stand_in):
    channel = stand_in.channel
    stand_in.faults.reset("POST", channel.messages_path)
    stand_in.faults.lose_reply("POST", channel.messages_path)
    for posted in (0, 1):
        with pytest.raises(aiohttp.ClientError):
            await send(client, channel, nonce="a")
        assert len(channel.messages) == posted

    assert [(await send(client, channel, nonce="a")).id] == [each.id for each in channel.messages]
    stand_in.nonce_window = 0
    await send(client, channel, nonce="a")
    assert len(channel.messages) == 2


async def test_injected_errors_strike_until_they_are_spent_or_mended(client, stand_in):
    channel = stand_in.channel
    outage = stand_in.faults.fail("POST", "/channels/*", 503, times=None)
    for _ in range(2):
        with pytest.raises(discord.DiscordServerError):
            await send(client, channel)
    outage.mend()
    stand_in.faults.rate_limit("POST", channel.messages_path, retry_after=0.01)
    await send(client, channel)

    statuses = [call.status for call in stand_in.calls_to("POST", channel.messages_path)]
    assert statuses == [503, 503, 429, 200]


async def test_permissions_threads_and_dms_decide_where_it_can_post(client, stand_in):
    channel, thread, ann = stand_in.channel, stand_in.add_thread("side"), stand_in.person("ann")
    stand_in.set_permissions(channel, send_messages=False, attach_files=False)
    assert await code_of(send(client, channel)) == 50013
    assert await code_of(send(client, thread, file=picture())) == 50013
    sent = await send(client, thread)

    stand_in.set_thread(thread, archived=True, locked=True)
    assert await code_of(sent.edit(content="again")) == 50083
    assert await code_of(send(client, thread)) == 160005
    stand_in.set_thread(thread, locked=False)
    await send(client, thread)
    await sent.edit(content="again")
    await sent.delete()
    assert await code_of(sent.edit(content="gone")) == 10008

    dm, ann.takes_dms = await client.create_dm(discord.Object(ann.id)), False
    assert await code_of(dm.send("hand")) == 50007
    stand_in.remove_bot()
    assert await code_of(dm.send("hand")) == 50278
    assert await code_of(send(client, thread)) == 50001
    stand_in.invite_bot()
    stand_in.delete_channel(channel)
    assert await code_of(send(client, thread)) == 10003


async def test_servers_members_and_channels_can_be_fetched(client, stand_in):
    ann, bob = stand_in.person("ann", "manage_channels"), stand_in.person("bob")
    stand_in.set_permissions(stand_in.channel, bob, view_channel=False)
    (listed,) = [each async for each in client.fetch_guilds()]
    guild = await client.fetch_guild(listed.id)
    (channel,) = await guild.fetch_channels()

    assert channel.permissions_for(await guild.fetch_member(ann.id)).manage_channels
    assert not channel.permissions_for(await guild.fetch_member(bob.id)).view_channel
    assert await code_of(guild.fetch_member(1)) == 10007
    thread = await channel.create_thread(name="side", type=discord.ChannelType.public_thread)
    assert (await client.fetch_channel(thread.id)).parent_id == channel.id


async def test_an_interaction_is_answered_once_and_in_time(connected, stand_in):
    ann = stand_in.person("ann")

    async def arrival(channel=stand_in.channel):
        heard = connected.wait_for("interaction")
        sent = stand_in.interactions.send(COMMAND, ann, channel, {"name": "x", "type": 1})
        return sent, await heard

    sent, heard = await arrival(ann.dm)
    await heard.response.defer(thinking=True)
    again = Route("POST", f"/interactions/{sent.id}/{sent.token}/callback")
    assert await code_of(connected.http.request(again, json={"type": 5})) == 40060
    await heard.followup.send("a secret", ephemeral=True)
    assert not (await sent).ephemeral
    stand_in.token_life = 0
    assert await code_of(heard.edit_original_response(content="later")) == 50027

    stand_in.interactions.expire_next = True
    assert await code_of((await arrival())[1].response.defer()) == 10062
    stand_in.answer_window = 0
    assert await code_of((await arrival())[1].response.defer()) == 10062
    assert len(stand_in.violations) == 2  # one that was made to expire is not the bot's fault
    stand_in.violations.clear()


async def test_the_gateway_tells_of_changes_and_replays_them_after_a_drop(connected, stand_in):
    gateway, guild = stand_in.gateway, connected.guilds[0]
    thread = stand_in.add_thread("side")
    gateway.drop()
    stand_in.set_thread(thread, locked=True)
    stand_in.set_role(stand_in.guild.bot_role, attach_files=False)
    stand_in.set_permissions(stand_in.channel, embed_links=False)
    await until(lambda: not guild.channels[0].permissions_for(guild.me).embed_links)

    assert guild.get_thread(thread.id).locked
    assert not guild.me.guild_permissions.attach_files
    assert (len(gateway.identifies), gateway.resumes, gateway.heartbeats) == (1, 1, 2)
    stand_in.remove_bot()
    await until(lambda: not connected.guilds)
    gateway.invalidate()
    stand_in.invite_bot()
    await until(lambda: connected.guilds)
    assert len(gateway.identifies) == 2
