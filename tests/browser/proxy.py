"""A slow or unreliable network between a browser and a server, both on loopback."""

import asyncio
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

_PACKET_BYTES = 4096
_BYTES_BEFORE_A_CUT = 1000


class _Line:
    """One direction of the network. All connections share its bandwidth."""

    def __init__(self, delay, bytes_a_second):
        self.delay = delay
        self.bytes_a_second = bytes_a_second
        self.free_at = 0.0
        self.carried = 0

    async def carry(self, packet):
        """Wait until the packet has set out, and return when it will arrive."""
        self.carried += len(packet)
        self.free_at = max(self.free_at, time.monotonic()) + len(packet) / self.bytes_a_second
        sent_at = self.free_at
        # The next packet is taken a little early, so that a late timer wastes no bandwidth.
        await asyncio.sleep(sent_at - time.monotonic() - 0.02)
        return sent_at + self.delay


class Proxy:
    def __init__(self, target, round_trip_seconds=0.0, bytes_a_second=float("inf")):
        self.cut_once = set()
        """The first download of a path that ends in one of these is broken off."""
        self._port = urlsplit(target).port
        self._round_trip = round_trip_seconds
        self._up = _Line(round_trip_seconds / 2, bytes_a_second)
        self._down = _Line(round_trip_seconds / 2, bytes_a_second)
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    @property
    def bytes_down(self):
        return self._down.carried

    def __enter__(self):
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closed.set)
        self._thread.join()

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        self._closed = asyncio.Event()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        self._ready.set()
        await self._closed.wait()
        server.close()

    async def _connect(self, from_browser, to_browser):
        doomed = False

        def pass_request(packet):
            nonlocal doomed
            endings = {ending for ending in self.cut_once if f"{ending} HTTP/".encode() in packet}
            self.cut_once -= endings
            doomed = doomed or bool(endings)
            return packet, False

        def pass_response(packet):
            return (packet[:_BYTES_BEFORE_A_CUT], True) if doomed else (packet, False)

        with suppress(asyncio.CancelledError, ConnectionError):
            await asyncio.sleep(self._round_trip)  # TCP's handshake.
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._forward(from_browser, to_server, self._up, pass_request),
                self._forward(from_server, to_browser, self._down, pass_response),
            )

    async def _forward(self, reader, writer, line, inspect):
        """`inspect` returns what gets through of a packet, and whether the connection breaks there."""
        in_transit = asyncio.Queue()

        async def deliver():
            while item := await in_transit.get():
                arrival, packet = item
                await asyncio.sleep(arrival - time.monotonic())
                if not writer.is_closing():
                    writer.write(packet)

        delivery = asyncio.create_task(deliver())
        try:
            is_broken = False
            while not is_broken and (packet := await reader.read(_PACKET_BYTES)):
                packet, is_broken = inspect(packet)
                in_transit.put_nowait((await line.carry(packet), packet))
            in_transit.put_nowait(None)
            await delivery
        finally:
            writer.close()
