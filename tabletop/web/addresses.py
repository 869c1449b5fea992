"""The site's address, as somebody at another machine can use it."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil

from .context import service

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "tun", "utun", "tap")
"""How the names of interfaces start that lead to containers and tunnels, and not to the house."""


def reachable_link(link: str) -> str:
    """The link as it is, unless its host means "this machine" and others are let in."""
    parts, listening = urlsplit(link), service().settings.host
    if listening not in EVERYWHERE or not is_local(link):
        return link
    port = f":{parts.port}" if parts.port else ""
    return parts._replace(netloc=reachable_host(listening) + port).geturl()


def reachable_host(listening: str) -> str:
    """For a URL: the address listened on, or for all of them this machine's on its network."""
    host = listening
    if listening in EVERYWHERE:
        family = socket.AF_INET6 if ":" in listening else socket.AF_INET
        host = _own_address(family) or loopback_for(listening)
    return f"[{host}]" if ":" in host else host


def loopback_for(listening: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(listening, listening)


def _own_address(family: socket.AddressFamily) -> str | None:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.startswith(_VIRTUAL), not address.is_private, str(address))
        for name, addresses in psutil.net_if_addrs().items()
        for address in (ip_address(each.address) for each in addresses if each.family == family)
        if name in up and not (address.is_loopback or address.is_link_local)
    ]
    return min(found, key=lambda each: each[:2])[2] if found else None


def is_local(link: str) -> bool:
    """Whether it leads to whichever machine opens it, and so is of no use on another."""
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"
