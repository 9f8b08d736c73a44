"""People who type commands and click, and who can play a game by the bot's suggestions."""

from dataclasses import dataclass, field

from tests.support.standin import payloads
from tests.support.standin.interactions import AUTOCOMPLETE, COMMAND, COMPONENT
from tests.support.standin.world import User
from tests.support.waiting import until

_USER = 6


@dataclass(eq=False)
class Person(User):
    """Each deed is sent at once, and returns its `Interaction`. Await that for the answer."""

    discord: object = field(default=None, repr=False)

    @property
    def dm(self):
        return self.discord.dm_of(self)

    def slash(self, channel, name, /, **options):
        return self._send(COMMAND, channel, self._command(name, options))

    def autocomplete(self, channel, name="play", option="move", typed=""):
        return self._send(AUTOCOMPLETE, channel, self._command(name, {option: typed}, option))

    def click(self, message, label):
        """A click that the bot only acknowledges has no answer: wait for what it causes."""
        (button,) = (each for each in message.controls if each.get("label") == label)
        assert not button.get("disabled")
        assert "url" not in button, "A link opens in the browser, and the bot hears nothing."
        return self._use(message, button)

    def pick(self, message, title, label):
        (menu,) = (each for each in message.controls if title in each.get("placeholder", ""))
        (value,) = (option["value"] for option in menu["options"] if option["label"] == label)
        return self._use(message, menu, values=[value])

    def _use(self, message, control, **more):
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **more}
        return self._send(COMPONENT, message.channel, data, message)

    def _send(self, kind, channel, data, clicked=None):
        assert channel.permissions(self).view_channel, f"{self.name} cannot see the channel."
        return self.discord.interactions.send(kind, self, channel, data, clicked)

    def _command(self, name, options, focused=None):
        """As it was synced. A subcommand is named as in `notes add`."""
        top, *below = name.split()
        command = declared = _named(self.discord.commands, top)
        data = given = {"id": command["id"], "name": top, "type": 1, "options": []}
        for part in below:
            declared = _named(declared["options"], part)
            given["options"].append({"name": part, "type": declared["type"], "options": []})
            given = given["options"][0]
        for key, value in options.items():
            option = {"name": key, "type": _named(declared["options"], key)["type"], "value": value}
            if option["type"] == _USER:
                option["value"] = str(value.id)
                users = data.setdefault("resolved", {"users": {}})["users"]
                users[str(value.id)] = payloads.user(value)
            given["options"].append(option | {"focused": True} if key == focused else option)
        return data


def _named(entries, name):
    found = [entry for entry in entries if entry["name"] == name]
    assert found, f"The bot has synced nothing called {name!r}."
    return found[0]


async def begin(channel, host, *others, computers=0, level="easy", **options):
    """Opens a lobby, fills it and starts the game. Returns the first board."""
    earlier = {*channel.messages}
    steps = [(host, "new", options), *((other, "join", {}) for other in others)]
    steps += [(host, "computer", {"level": level})] * computers + [(host, "start", {})]
    for person, command, given in steps:
        answer = await person.slash(channel, command, **given)
        assert not answer.content.startswith("⚠️"), answer.content
    return await next_board(channel, earlier)


def to_move(channel):
    """The people whom the latest board asks to move: nobody, once the game is over."""
    asked = channel.boards[-1].mentioned
    return [user for user in channel.guild.members if user.id in asked]


async def play_suggested(channel, wait=True):
    """The first person to move plays the first suggestion. Returns the board that follows, or
    with `wait=False`, the private answer."""
    person, earlier = to_move(channel)[0], {*channel.messages}
    move = (await person.autocomplete(channel))[0]["value"]
    answer = await person.slash(channel, "play", move=move)
    assert "You played" in answer.content, answer.content
    return await next_board(channel, earlier) if wait else answer


async def next_board(channel, earlier):
    """The next that asks for a move or ends the game, and so is the last of its turn."""

    def found():
        boards = (
            each for each in channel.messages if each not in earlier and each.file("board.png")
        )
        return next((each for each in boards if each.mentioned or each.file(".json")), None)

    return await until(found)
