"""The slash command for each thing that a user can ask for."""

from trackside.engine.user_action import UserAction

_BUTTONS = UserAction.START, UserAction.DRAFT, UserAction.AGREE, UserAction.REVIEW
_COMMANDS = {UserAction.ADD_COMPUTER: "computer", UserAction.FORGET: "forget-me"}


def command_or_button(action: UserAction) -> str:
    if action in _BUTTONS:
        return str(action)
    return f"`/{_COMMANDS.get(action, action.name.lower())}`"
