"""Discord's errors, and its limits on what a bot sends."""

import re

MAX_FILE_BYTES = 10 * 2**20
MAX_REQUEST_BYTES = 25 * 2**20
_BUTTON, _INVALID_FORM, _TOO_LARGE, _EMPTY = 2, 50035, 40005, 50006
_LINK = 5  # a button's style


class ApiError(Exception):
    def __init__(self, status, code, why="", retry_after=None, scope="route"):
        super().__init__(why or f"Error {code}")
        self.status, self.code, self.retry_after = status, code, retry_after
        self.scope = scope  # of a 429: "route", "global", or "address" for Cloudflare's ban


class Violation(ApiError):
    """An error that a careful bot never meets."""


def check_size(what, value, most, least=0):
    if not least <= len(value or ()) <= most:
        why = f"{what}: {len(value or ())} is outside {least} to {most}"
        raise Violation(400, _INVALID_FORM, why)


def _check_distinct(what, values):
    if len(set(values)) < len(values):
        raise Violation(400, _INVALID_FORM, f"{what}: one is repeated")


def check_message(message):
    check_size("content", message.content, 2000)
    check_size("nonce", message.nonce, 25)
    check_size("files", message.files, 10)
    for file in message.files:
        check_size("alt text", file.description, 1024)
        if not 0 < len(file.content) <= MAX_FILE_BYTES:
            raise Violation(413, _TOO_LARGE, f"upload: {len(file.content)} bytes")
    if sum(len(file.content) for file in message.files) > MAX_REQUEST_BYTES:
        raise Violation(413, _TOO_LARGE, "upload: too large in all")
    _check_embeds(message.embeds)
    _check_components(message)
    if not (message.content.strip() or message.files or message.embeds or message.components):
        raise Violation(400, _EMPTY, "message: it is empty")


def _check_embeds(embeds):
    check_size("embeds", embeds, 10)
    texts = []
    for embed in embeds:
        check_size("embed fields", embed.get("fields"), 25)
        texts += [
            ("embed title", embed.get("title", ""), 256),
            ("embed description", embed.get("description", ""), 4096),
            ("embed footer", embed.get("footer", {}).get("text", ""), 2048),
            ("embed author", embed.get("author", {}).get("name", ""), 256),
        ]
        for each in embed.get("fields", ()):
            texts += [("field name", each["name"], 256), ("field value", each["value"], 1024)]
    for text in texts:
        check_size(*text)
    check_size("all embeds' text", "".join(text for _, text, _ in texts), 6000)


def _check_components(message):
    check_size("rows", message.components, 5)
    for row in message.components:
        buttons_only = all(control["type"] == _BUTTON for control in row["components"])
        check_size("controls in a row", row["components"], 5 if buttons_only else 1, 1)
    for link in (control for control in message.controls if _is_link(control)):
        _check_link(link)
    controls = [control for control in message.controls if not _is_link(control)]
    _check_distinct("custom_id", [control["custom_id"] for control in controls])
    for control in controls:
        check_size("custom_id", control["custom_id"], 100, 1)
        check_size("button label", control.get("label"), 80)
        check_size("placeholder", control.get("placeholder"), 150)
        if control["type"] != _BUTTON:
            options = control.get("options", ())
            check_size("select options", options, 25, 1)
            _check_distinct("option value", [option["value"] for option in options])
            for option in options:
                check_size("option label", option["label"], 100, 1)
                check_size("option value", option["value"], 100, 1)
                check_size("option description", option.get("description"), 100)


def _is_link(control):
    return "url" in control or control.get("style") == _LINK


def _check_link(button):
    check_size("button label", button.get("label"), 80)
    check_size("button url", button.get("url"), 512, 1)
    if button.get("style") != _LINK or "custom_id" in button:
        raise Violation(400, _INVALID_FORM, "link button: it needs the link style, and no id")
    if not re.fullmatch(r"(https?://[^\s/.]+\.[^\s/]+|discord://[^\s/]+)(/\S*)?", button["url"]):
        raise Violation(400, _INVALID_FORM, "button url: not a well formed URL")


def check_choices(choices):
    check_size("choices", choices, 25)
    for choice in choices:
        check_size("choice name", choice["name"], 100, 1)
        check_size("choice value", str(choice["value"]), 100)


def check_commands(commands):
    check_size("commands", commands, 100)
    _check_distinct("command name", [command["name"] for command in commands])
    for command in commands:
        check_size("a command's text", _checked_text(command), 8000)


def _checked_text(part):
    """Of a command, a subcommand or an option, with all that is under it."""
    name, options, choices = part["name"], part.get("options", ()), part.get("choices", ())
    if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
        raise Violation(400, _INVALID_FORM, f"command name: {name!r}")
    check_size(f"description of {name}", part["description"], 100, 1)
    check_size(f"options of {name}", options, 25)
    check_choices(choices)
    listed = "".join(f"{choice['name']}{choice['value']}" for choice in choices)
    return name + part["description"] + listed + "".join(map(_checked_text, options))
