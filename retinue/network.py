"""The port to listen on, and the address that phones can reach it by."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr
from django.core.management import CommandError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except TypeError:  # how the socket module refuses a name that it cannot encode
        raise CommandError(f"“{host}” is not an address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. If Retinue is running, open "
                f"http://127.0.0.1:{port}/. Otherwise choose another, as in --port {port + 1}."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # Connections inherit this. Without it each answer's body waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be a home network's first."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    ranked = sorted(
        (name.startswith(_VIRTUAL), not ip.is_private, not str(ip).startswith("192.168."), str(ip))
        for name, ip in found
        if not ip.is_loopback and not ip.is_link_local
    )
    return [address for *_, address in ranked]
