"""This machine's address on the local network. The system is asked, and no packet is sent."""

import re
import socket
from ipaddress import ip_address, ip_network

import ifaddr

#: Home routers use the first, and VPNs and virtual machines mostly the others.
_PRIVATE = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = re.compile(
    r"virtual|vmware|vmnet|vbox|docker|vpn|tunnel|wireguard|wintun|^(tap|u?tun|wg|ppp|br-|bridge|virbr|veth|zt)",
    re.IGNORECASE,
)


def adapters() -> dict[str, str]:
    """The private address of each that is connected, the likeliest to be the Wi-Fi first."""
    try:
        listed = ifaddr.get_adapters()
    except OSError:
        return {}
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, adapter.nice_name, each.ip)
        for adapter in listed
        for each in adapter.ips
        for rank, network in enumerate(_PRIVATE)
        if isinstance(each.ip, str) and ip_address(each.ip) in network and _is_ours(each.ip)
    ]
    return {name: ip for _virtual, _rank, name, ip in sorted(found)}


def _is_ours(address: str) -> bool:
    """Windows also lists the last address of an adapter that is unplugged."""
    with socket.socket() as probe:
        try:
            probe.bind((address, 0))
        except OSError:
            return False
    return True


def address(adapter: str = "") -> str:
    """Empty if it is not connected. A VPN is never taken unless it is named, since strangers are on it."""
    found = adapters()
    if adapter:
        return found.get(adapter, "")
    return next((ip for name, ip in found.items() if not _VIRTUAL.search(name)), "")
