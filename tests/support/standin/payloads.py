"""The world as Discord's JSON, with the fields that discord.py reads."""

from discord.utils import snowflake_time

from tests.support.standin.world import Role


def _when(thing):
    return snowflake_time(thing.id).isoformat()


def user(who):
    names = {"username": who.name, "global_name": who.name, "discriminator": "0"}
    return {"id": str(who.id), **names, "avatar": None, "bot": who.bot}


def application(bot):
    return {
        **{"id": str(bot.id), "name": bot.name, "description": "", "icon": None, "flags": 0},
        **{"bot_public": False, "bot_require_code_grant": False, "verify_key": ""},
        "owner": user(bot),
    }


def member(server, who):
    roles = [str(each.id) for each in server.members[who]]
    return {"user": user(who), "roles": roles, "joined_at": _when(who), "flags": 0}


def role(it):
    return {"id": str(it.id), "name": it.name, "permissions": str(it.permissions), "position": 0}


def guild(server):
    return {
        "id": str(server.id),
        "name": server.name,
        "owner_id": str(server.owner.id),
        "roles": [role(each) for each in server.roles],
        "features": [],
    }


def guild_create(server, channels, bot):
    """Without the members intent, the bot is the only member that it is told of."""
    return guild(server) | {
        "member_count": len(server.members),
        "members": [member(server, bot)],
        "channels": [channel(each) for each in channels if not each.parent],
        "threads": [channel(each) for each in channels if each.parent and not each.archived],
    }


def channel(it):
    common = {"id": str(it.id), "type": it.type}
    if it.recipient:
        return common | {"recipients": [user(it.recipient)]}
    common |= {"guild_id": str(it.guild.id), "name": it.name}
    if it.parent:
        return common | {
            **{"parent_id": str(it.parent.id), "owner_id": str((it.owner or it.guild.owner).id)},
            **{"message_count": len(it.messages), "member_count": 1},
            "thread_metadata": {
                **{"archived": it.archived, "locked": it.locked},
                **{"auto_archive_duration": 10080, "archive_timestamp": _when(it)},
            },
        }
    overwrites = [
        {"id": str(holder.id), "type": int(not isinstance(holder, Role))}
        | {"allow": str(allowed), "deny": str(denied)}
        for holder, (allowed, denied) in it.overwrites.items()
    ]
    return common | {"position": 0, "permission_overwrites": overwrites}


def message(it, author):
    attachments = [
        {"id": str(file.id), "filename": file.name, "description": file.description}
        | {"size": len(file.content), "url": "", "proxy_url": ""}
        for file in it.files
    ]
    return {
        **{"id": str(it.id), "channel_id": str(it.channel.id), "type": 0, "author": user(author)},
        **{"content": it.content, "embeds": it.embeds, "components": it.components},
        **{"attachments": attachments, "flags": it.flags, "nonce": it.nonce, "pinned": it.pinned},
        **{"timestamp": _when(it), "edited_timestamp": None, "mentions": [], "mention_roles": []},
    }
