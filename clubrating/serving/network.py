"""Where the site listens, how other devices find it, and whose word it takes for who is asking."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import psutil

# Set aside for examples, so only the default route leads to it.
FAR_AWAY = ("192.0.2.1", 9)


def listen(host: str, port: int) -> list[socket.socket]:
    if not 0 < port < 65536:
        raise ValueError("a port is a number from 1 to 65535")
    # On Windows SO_REUSEADDR, which waitress would set, lets a second server share a taken port.
    ours_alone = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
    found = socket.getaddrinfo(
        None if host == "*" else host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
    )
    listeners = []
    for family, *_, address in dict.fromkeys(found):
        listener = socket.socket(family)
        listener.setsockopt(socket.SOL_SOCKET, ours_alone, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        listener.bind(address)
        listeners.append(listener)
    return listeners


def own_addresses() -> list[str]:
    """This machine's, those that other devices can reach first."""
    cards = psutil.net_if_addrs().values()
    found = [each.address for card in cards for each in card if each.family == socket.AF_INET]
    usual = _address_on_default_route()
    return sorted(found, key=lambda ip: (ip != usual, ip.startswith(("127.", "169.254."))))


def is_this_machine(address: str) -> bool:
    """Whether a request from there has crossed no network."""
    if ip_address(address).is_loopback:
        return True
    return any(each.address == address for card in psutil.net_if_addrs().values() for each in card)


def trusted_proxy(named: str, listeners: list[socket.socket]) -> str:
    """waitress compares it, as text, with the address that a request came from."""
    if named == "*":
        return named
    if named == "localhost" or ip_address(named).is_loopback:
        own = [ip_address(listener.getsockname()[0]) for listener in listeners]
        if all(address.is_loopback for address in own):
            # Only this machine can connect, whichever of its addresses it uses.
            return "*"
        if named in ("localhost", "127.0.0.1"):
            return "127.0.0.1" if any(address.version == 4 for address in own) else "::1"
    return str(ip_address(named))


def _address_on_default_route() -> str | None:
    # Connecting a datagram socket chooses its route, and sends nothing.
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(FAR_AWAY)
        return probe.getsockname()[0]
    return None
