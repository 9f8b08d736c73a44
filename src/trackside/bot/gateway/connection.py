"""The token, Discord's address, and what to say when either is wrong."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl

from trackside.engine.refusal import Refusal
from trackside.settings import Settings
from trackside.variables import VARIABLE, not_expanded

_AUTHENTICATION_FAILED = 4004
_HOW_TO_GET_A_TOKEN = (
    "To get one:\n"
    "  1. Open https://discord.com/developers/applications and press New Application.\n"
    "  2. On its Bot page, press Reset Token, and copy the token.\n"
    "  3. Put DISCORD_TOKEN=<the token> in the environment, or in a file named .env here.\n"
    "`trackside demo` needs no token."
)
_OUT_OF_DATE = 9, 10  # OpenSSL's codes for a certificate that is not valid yet, or no longer
_WRONG_HOST = 62, 64
_HOW_TO_GET_ROOTS = {
    "darwin": "Run `Install Certificates.command`, which is in Python's folder under Applications, "
    "or set SSL_CERT_FILE=/etc/ssl/cert.pem in the environment.",
    "win32": "Open https://discord.com once in Edge, which has Windows fetch the root certificate.",
}


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value() if settings.discord_token else ""
    if not token:
        raise Refusal("no-token", "DISCORD_TOKEN is not set.", _HOW_TO_GET_A_TOKEN)
    if VARIABLE.fullmatch(token):  # then it is no token, and may be shown
        why = f"DISCORD_TOKEN {not_expanded(token)}."
        raise Refusal("bad-token", why, "Mend it in the environment or in `.env`.")
    if not (token.isascii() and token.isprintable()) or " " in token:
        why = "DISCORD_TOKEN holds spaces or characters that no token has."
        raise Refusal("bad-token", why, _HOW_TO_GET_A_TOKEN)
    return token


def redirect(settings: Settings) -> None:
    """Points discord.py at a proxy or a stand-in. It has no public way to do so."""
    if settings.trackside_api_base:
        discord.http.Route.BASE = settings.trackside_api_base
    if settings.trackside_gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.trackside_gateway_url)


@contextmanager
def reaching_discord() -> Iterator[None]:
    try:
        yield
    except aiohttp.ClientConnectorCertificateError as error:
        raise _certificate_refusal(error) from None
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        if _rejects_token(error):
            why = "Discord rejected DISCORD_TOKEN."
            raise Refusal("bad-token", why, _HOW_TO_GET_A_TOKEN) from None
        # A proxy's error may be a whole page.
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise Refusal(
            "no-connection",
            f"Could not connect to Discord: {cause}.",
            "Check the network, and TRACKSIDE_API_BASE and TRACKSIDE_GATEWAY_URL if set.",
        ) from None


def _certificate_refusal(error: aiohttp.ClientConnectorCertificateError) -> Refusal:
    code = getattr(error.certificate_error, "verify_code", None)
    if code in _OUT_OF_DATE:
        cause, remedy = "it is not valid at this time", "Check this machine's date and time."
    elif code in _WRONG_HOST:
        cause = "it is for another address"
        remedy = "Check TRACKSIDE_API_BASE if set, and that no proxy or login page is in the way."
    else:
        cause = "this Python has no root certificate that vouches for it"
        install = _HOW_TO_GET_ROOTS.get(sys.platform, "Install the package `ca-certificates`.")
        remedy = (
            f"{install} If a proxy or a virus scanner inspects HTTPS, "
            "set SSL_CERT_FILE in the environment to a file that holds its root certificate."
        )
    why = f"The certificate of {error.host} cannot be trusted: {cause}."
    return Refusal("bad-certificate", why, remedy)


def _rejects_token(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):  # as when it is reset while the bot runs
        return error.code == _AUTHENTICATION_FAILED
    return isinstance(error, discord.LoginFailure)
