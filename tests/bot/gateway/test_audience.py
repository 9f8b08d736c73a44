"""`may_announce`, against discord.py's own permissions for every possible member."""

from itertools import product
from random import Random
from unittest.mock import Mock

import discord

from trackside.bot.gateway.audience import may_announce

VIEW = discord.Permissions(view_channel=True).value
GUILD, ROLES, USERS, BOT, SOURCE, TARGET = 1, (2, 3, 4, 5), (6, 7), 8, 10, 11


def random_guild(random):
    def channel(channel_id):
        said = {n: random.choice([None] * 4 + [True, False]) for n in (GUILD, *ROLES, USERS[0])}
        overwrites = [
            {"id": n, "type": int(n in USERS), "allow": VIEW * sees, "deny": VIEW * (not sees)}
            for n, sees in said.items()
            if sees is not None
        ]
        fixed = {"type": 0, "name": "x", "position": 0}
        return {"id": channel_id, "permission_overwrites": overwrites, **fixed}

    state = Mock(
        user=discord.Object(BOT), self_id=BOT, store_user=lambda u: discord.Object(u["id"])
    )
    roles = [
        {"id": n, "name": "x", "permissions": random.choice([0, VIEW])} for n in (GUILD, *ROLES)
    ]
    data = {"id": GUILD, "roles": roles, "channels": [channel(SOURCE), channel(TARGET)]}
    return discord.Guild(data=data | {"members": [member(BOT, [])]}, state=state)


def member(user_id, roles):
    return {"user": {"id": user_id}, "roles": roles, "flags": 0}


async def test_it_allows_exactly_when_no_member_could_see_only_the_target():
    found = []
    for seed in range(500):
        guild = random_guild(Random(seed))
        source, target = guild.get_channel(SOURCE), guild.get_channel(TARGET)
        members = [
            discord.Member(
                data=member(user, [*filter(None, held)]), guild=guild, state=guild._state
            )
            for user in USERS
            for held in product(*((None, role) for role in ROLES))
        ]
        viewers = [each for each in members if target.permissions_for(each).view_channel]
        found.append(all(source.permissions_for(each).view_channel for each in viewers))
        assert await may_announce(guild, SOURCE, TARGET) == found[-1], seed
    assert 100 < sum(found) < 400
