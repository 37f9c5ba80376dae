"""Letting phones in, and keeping the port open. Nothing here leaves the loopback interface."""

import logging
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import ifaddr
import pytest
from starlette.testclient import TestClient
from web.conftest import ColdWorkers

from enfilade.web import server
from enfilade.web.core import network
from enfilade.web.core.site import Site

SMOKE = "/api/odds/smoke"
SECOND_ADDRESS = "127.0.0.2"


@contextmanager
def running(folder):
    app = server.Server(Site(data=folder, workers=ColdWorkers()))
    with server.listen(0, lan=False) as listener, ThreadPoolExecutor() as threads:
        port = listener.getsockname()[1]
        serving = threads.submit(app.run, [listener])
        try:
            assert answers(server.LOOPBACK, port)
            yield app, listener, port
        finally:
            app.should_exit = True
            serving.result()


def answers(host, port):
    try:
        return httpx2.get(f"http://{host}:{port}{SMOKE}", trust_env=False, timeout=20).is_success
    except httpx2.ConnectError:
        return False


def switch(port, shared):
    address = f"http://{server.LOOPBACK}:{port}/api/phones"
    return httpx2.post(address, json={"shared": shared}, trust_env=False, timeout=20).json()


@pytest.mark.parametrize(
    ("name", "other", "idle"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", False),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.144.17", False),
        ("utun3", "10.8.0.6", False),
        ("Ethernet 2", "192.168.56.1", False),
        ("Realtek PCIe GbE Family Controller", "192.168.0.20", True),
    ],
)
def test_the_wi_fi_comes_before_a_virtual_or_idle_adapter(monkeypatch, name, other, idle):
    listed = {"lo": "127.0.0.1", name: other, "en5": "169.254.3.4", "Wi-Fi": "10.0.0.23"}
    adapters = [ifaddr.Adapter(key, key, [ifaddr.IP(ip, 24, key)]) for key, ip in listed.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_is_idle", lambda address: idle and address == other)
    assert network.own_addresses() == ["10.0.0.23", other]


@pytest.mark.skipif(sys.platform == "darwin", reason="It has only one loopback address.")
def test_the_switch_opens_and_closes_the_port_with_no_restart(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "own_addresses", lambda: [SECOND_ADDRESS])
    with running(tmp_path) as (_, _, port):
        assert not answers(SECOND_ADDRESS, port)
        assert switch(port, True)["addresses"] == [f"http://{SECOND_ADDRESS}:{port}"]
        assert answers(SECOND_ADDRESS, port)
        assert switch(port, False) == {"shared": False, "addresses": []}
        assert not answers(SECOND_ADDRESS, port)
        assert answers(server.LOOPBACK, port)
        with socket.create_server((SECOND_ADDRESS, port)):  # It would get the phones instead.
            assert switch(port, True) == {"shared": True, "addresses": []}


def test_only_this_computer_works_the_switch_and_off_shuts_out_every_phone(start_client):
    with start_client(lan=True) as host:
        phone = TestClient(host.app, "http://192.168.1.5:8044", client=("192.168.1.7", 50_000))
        phone.app_state.update(host.app_state)
        phone.portal = host.portal
        assert "data-phones" in host.get("/play").text
        assert "data-phones" not in phone.get("/play").text
        assert phone.post("/api/phones", json={"shared": False}).status_code == 403
        assert phone.get(SMOKE).status_code == 200
        host.post("/api/phones", json={"shared": False})
        assert "not letting phones in" in phone.get(SMOKE).json()["message"]
        assert phone.get(SMOKE, headers={"host": "127.0.0.1:8044"}).status_code == 403


def test_a_socket_that_a_failed_accept_closed_is_opened_again(tmp_path):
    with running(tmp_path) as (app, listener, port):
        loop = app.servers[0].get_loop()

        def close_as_windows_does():
            if sys.platform != "win32":
                loop.remove_reader(listener)
            listener.close()

        loop.call_soon_threadsafe(close_as_windows_does)
        for _ in range(200):
            time.sleep(0.1)
            if listener.fileno() < 0 and answers(server.LOOPBACK, port):
                return
        pytest.fail("The port stayed closed.")


@pytest.mark.parametrize("path", ["/api/games", "/api/odds/smoke", "/api/house", "/api/playtests"])
def test_a_client_that_leaves_in_the_middle_of_a_post_is_no_fault(tmp_path, caplog, path):
    with running(tmp_path) as (_, _, port):
        logging.getLogger("uvicorn").addHandler(caplog.handler)
        with socket.create_connection((server.LOOPBACK, port)) as line:
            head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
            line.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
            assert b"100 Continue" in line.recv(99)  # The app is now waiting for the body.
    logging.getLogger("uvicorn").removeHandler(caplog.handler)
    assert not caplog.records
