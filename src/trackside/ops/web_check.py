"""The part of `trackside doctor` that checks the live board's settings. It contacts nothing."""

import errno
import os
import socket
from collections.abc import Iterator
from ipaddress import ip_address

from yarl import URL

from trackside.ops.findings import Finding, Severity
from trackside.settings import Settings

_PROXY = "Put it behind a reverse proxy with HTTPS, and set TRACKSIDE_WEB_URL to that address."


def check_web(settings: Settings) -> Iterator[Finding]:
    host, port = settings.trackside_web_host, settings.trackside_web_port
    if port is None:
        if settings.trackside_web_url:
            why = "TRACKSIDE_WEB_URL is set, but the live board is off, as it has no port."
            yield _warning(why, "Set TRACKSIDE_WEB_PORT too.")
        else:
            yield Finding(
                "web", Severity.OK, "The live board is off. TRACKSIDE_WEB_PORT is not set."
            )
        return
    yield _of_port(settings, host, port)
    url = URL(settings.web_url or "")
    if _is_loopback(url.host or ""):
        yield _warning(f"Links lead to {url}, which only this machine can open.", _PROXY)
    elif url.scheme == "http":
        why = f"Links lead to {url} by plain HTTP, so keys and hands would travel in the clear."
        yield _warning(why, _PROXY)
    else:
        yield Finding("web", Severity.OK, f"Links lead to {url}, which has not been tried.")
    if not _is_loopback(host):
        why = f"The live board listens on {host}, where other machines may reach it without HTTPS."
        remedy = "Unset TRACKSIDE_WEB_HOST, unless only your proxy can reach it, as in Docker."
        yield _warning(why, remedy)


def _of_port(settings: Settings, host: str, port: int) -> Finding:
    if port == settings.trackside_metrics_port and _overlap(
        host, settings.trackside_metrics_host or "127.0.0.1"
    ):
        why = f"The live board and the metrics both ask for port {port}."
        remedy = "Change TRACKSIDE_WEB_PORT or TRACKSIDE_METRICS_PORT."
        return Finding("web", Severity.FAULT, why, remedy)
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":  # as the server does, so that closed connections do not count
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            why = f"Port {port} of {host} is in use, as it should be only while the bot runs."
            return _warning(why, "If the bot is stopped, choose another TRACKSIDE_WEB_PORT.")
        why = f"The live board cannot listen on {host}, port {port}: {error.strerror}."
        remedy = "Give TRACKSIDE_WEB_HOST an address of this machine, and a port above 1023."
        return Finding("web", Severity.FAULT, why, remedy)
    return Finding("web", Severity.OK, f"Port {port} of {host} is free for the live board.")


def _overlap(one: str, other: str) -> bool:
    """Whether two servers could not share a port on these addresses."""
    a, b = ip_address(one), ip_address(other)
    return a.version == b.version and (a == b or a.is_unspecified or b.is_unspecified)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.endswith(".localhost")


def _warning(why: str, remedy: str) -> Finding:
    return Finding("web", Severity.WARNING, why, remedy)
