"""The names and addresses by which this computer can be reached."""

import ipaddress

import ifaddr

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})


def lan_addresses(port: int) -> list[str]:
    """This computer's addresses on local networks, with the likeliest for a home's Wi-Fi first."""
    found = [
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), each[:3] != "10."))
    return [f"http://{each}:{port}" for each in usable]
