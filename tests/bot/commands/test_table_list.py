"""`/tables`."""

import re

from tests.support.clubs import archive, channel_for, overwrite, private_thread
from tests.support.server import labels
from trackside.bot.commands import table_list
from trackside.bot.views.table_list import MAX_TABLES
from trackside.tables.model.table import Caller


def linked(message):
    return [int(each) for each in re.findall(r"/channels/\d+/(\d+)", message.content)]


async def open_in(server, channel, host_id=1):
    caller = Caller(server.guild.id, channel.id, host_id, "host")
    await server.tables.open_table(caller, server.catalog.maps[0], {})
    await server.finish_work()


async def listed(server, who):
    found = linked(page := await server.slash(who, "tables"))
    while "More tables" in labels(page):
        found += linked(page := await server.click(who, page, "More tables"))
    return found


def lookups(server):
    asked = (each.path for each in server.env.http_requests if each.method == "GET")
    return sum(path.startswith("/channels/") for path in asked)


async def test_it_lists_lobbies_and_then_games_with_how_long_they_have_waited(server):
    assert "no table" in (await server.slash(server.cat, "tables")).content
    home = server.channel
    await server.begin(server.ann, server.bob)
    await server.wait(600)
    await server.play("hub omaha")
    moved_at, (mover,) = int(server.clock.now()), server.to_move()
    await server.wait(3600)
    thread = server.channel = await server.thread()
    await server.slash(server.person("*@everyone*"), "new", pace="live")

    server.channel = home
    page = await server.slash(server.cat, "tables")
    assert linked(page) == [thread.id, home.id]
    assert f"Waiting for {mover.name} since <t:{moved_at}:R>" in page.content
    assert "@everyone" not in page.content

    assert linked(await server.click(server.cat, page, "Join 1")) == [thread.id]
    assert "👤 cat" in thread.history()[0].content
    assert not labels(await server.slash(server.cat, "tables"))
    assert "already" in await server.refused(server.click(server.cat, page, "Join 1"))


async def test_it_shows_only_what_the_caller_can_see(server):
    ann, home = server.ann, server.channel
    public, secret = await server.thread(), await private_thread(server, ann)
    old_secret = await private_thread(server, ann)
    staff = server.channel = channel_for(server, "staff", ann)
    await server.env.settle()
    old_of_staff, server.channel = await server.thread(), home
    places = public, secret, old_secret, staff, old_of_staff
    for each in places:
        await open_in(server, each)
    for each in (public, old_secret, old_of_staff):
        await archive(server, each)

    assert await listed(server, ann) == [each.id for each in reversed(places)]
    assert await listed(server, server.bob) == [public.id]
    moderator = server.manager(permission="manage_threads")
    assert await listed(server, moderator) == [old_secret.id, secret.id, public.id]


async def test_join_checks_the_channel_again(server):
    other = server.guild.create_text_channel("other")
    await open_in(server, other)
    page = await server.slash(server.bob, "tables")
    for denied in ("view_channel", "send_messages"):
        await overwrite(server, other, server.bob, **{denied: False})
        assert "cannot post" in await server.refused(server.click(server.bob, page, "Join 1"))


async def test_pages_hold_each_table_once_and_ask_discord_little(server, monkeypatch):
    threads = [await server.thread() for _ in range(2 * MAX_TABLES + 1)]
    for host_id, each in enumerate(threads, 1):
        await open_in(server, each, host_id)
    everything, before = [each.id for each in reversed(threads)], lookups(server)
    assert await listed(server, server.cat) == everything
    assert lookups(server) == before

    for each in threads:
        await archive(server, each)
    monkeypatch.setattr(table_list, "MAX_REQUESTS", 3)
    assert len(linked(await server.slash(server.cat, "tables"))) == 3
    assert await listed(server, server.cat) == await listed(server, server.bob) == everything
    assert lookups(server) == before + len(threads)
