"""A turn as people take it in Discord. It works with the buttons of every release."""

from tests.support.standin import to_move
from tests.support.standin.people import next_board

_TYPED = 3  # letters, each of which asks for suggestions again


def _labels(message):
    return [each.get("label") for each in message.controls if not each.get("disabled")]


def _choose(person, draft):
    """Takes the first option of the first menu, or else the first key."""
    for menu in (each for each in draft.controls if "options" in each):
        return person.pick(draft, menu["placeholder"], menu["options"][0]["label"])
    return person.click(draft, _labels(draft)[0])


async def by_buttons(channel, look_around=True, note=lambda interaction: interaction):
    """My hand, Play, a click or two and Confirm; or without looking around, as few as will do.

    `note` is shown each interaction. Returns the next board that asks a person to move.
    """
    person, board, earlier = to_move(channel)[0], channel.boards[-1], {*channel.messages}
    if look_around:
        await note(person.click(board, "My hand"))
    draft = await note(person.click(board, "Play"))
    others = [label for label in _labels(draft) if label in ("2", "Whole board")]
    if look_around and others and "Confirm" in _labels(draft):
        draft = await note(person.click(draft, others[0]))
    while "Confirm" not in _labels(draft):
        draft = await note(_choose(person, draft))
    receipt = await note(person.click(draft, "Confirm"))
    assert "You played" in receipt.content, receipt.content
    return await next_board(channel, earlier)


async def by_typing(channel, note=lambda interaction: interaction):
    """My hand, and then `/play` with the first suggestion, after typing its first letters."""
    person, board, earlier = to_move(channel)[0], channel.boards[-1], {*channel.messages}
    await note(person.click(board, "My hand"))
    move = (await note(person.autocomplete(channel)))[0]["value"]
    for letters in range(1, _TYPED + 1):
        await note(person.autocomplete(channel, typed=move[:letters]))
    receipt = await note(person.slash(channel, "play", move=move))
    assert "You played" in receipt.content, receipt.content
    return await next_board(channel, earlier)
