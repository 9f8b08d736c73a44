"""Making and changing a message from the body of a request."""

import re
from dataclasses import replace

from tests.support.standin.limits import Violation, check_message
from tests.support.standin.world import LOADING, File, Message


def compose(channel, body, uploads):
    nonce = body.get("nonce")
    message = Message(channel, flags=body.get("flags") or 0, nonce=nonce and str(nonce))
    rewrite(message, body, uploads)
    message.first_files = message.files
    allowed = body.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
    parsed, listed = allowed.get("parse", ()), {int(user) for user in allowed.get("users", ())}
    message.pinged = [user for user in message.mentioned if "users" in parsed or user in listed]
    crowds = {"everyone": "@everyone|@here", "roles": r"<@&\d+>"}
    if any(re.search(crowds[kind], message.content) for kind in crowds if kind in parsed):
        raise Violation(400, 0, "mentions: it would ping a role or everyone")
    return message


def rewrite(message, body, uploads):
    """What the body leaves out stays as it is. A refused edit changes nothing."""
    empty = {"content": "", "embeds": [], "components": []}
    changes = {name: body[name] or empty[name] for name in empty if name in body}
    described = {str(each["id"]): each for each in body.get("attachments", ())}
    kept = [f for f in message.files if "attachments" not in body or str(f.id) in described]
    added = [
        File(name, content, described.get(str(number), {}).get("description"))
        for number, (name, content) in enumerate(uploads)
    ]
    changes |= {"files": kept + added, "flags": message.flags & ~LOADING}
    check_message(replace(message, **changes))
    vars(message).update(changes)
