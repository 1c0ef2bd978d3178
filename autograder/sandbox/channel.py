"""Length-prefixed messages over a socket."""

import select
import socket
import struct
from collections.abc import Callable

from autograder.sandbox.codec import MAX_BYTES

TICK_MS = 50

_LENGTH = struct.Struct("!I")


class Channel:
    """`on_tick` is called whenever the other side keeps us waiting, and may raise to give up."""

    def __init__(self, end: socket.socket, on_tick: Callable[[], None] | None = None) -> None:
        self.end = end
        self._on_tick = on_tick
        self._received = bytearray()
        self._served: dict[int, Callable[[], None]] = {}
        end.setblocking(on_tick is None)

    def send(self, message: bytes) -> None:
        rest = memoryview(_LENGTH.pack(len(message)) + message)
        while rest:
            try:
                rest = rest[self.end.send(rest) :]
            except BlockingIOError:
                self._wait(select.POLLOUT)

    def receive(self) -> bytes:
        (length,) = _LENGTH.unpack(self._take(_LENGTH.size))
        if length > MAX_BYTES:
            raise EOFError
        return self._take(length)

    def send_descriptors(self, descriptors: list[int]) -> None:
        """One descriptor or none, before any message."""
        socket.send_fds(self.end, [b"d"], descriptors)

    def receive_descriptors(self) -> list[int]:
        self._wait(select.POLLIN)
        marker, descriptors, _, _ = socket.recv_fds(self.end, 1, 1)
        if not marker:
            raise EOFError
        return descriptors

    def serve_while_waiting(self, descriptor: int, on_readable: Callable[[], None]) -> None:
        self._served[descriptor] = on_readable

    def has_data(self) -> bool:
        return bool(self._poll(select.POLLIN).poll(0))

    def _poll(self, event: int) -> "select.poll":
        poll = select.poll()
        poll.register(self.end, event)
        return poll

    def _take(self, count: int) -> bytes:
        while len(self._received) < count:
            self._wait(select.POLLIN)
            if not (chunk := self.end.recv(1 << 16)):
                raise EOFError
            self._received += chunk
        taken = bytes(self._received[:count])
        del self._received[:count]
        return taken

    def _wait(self, event: int) -> None:
        if not self._on_tick:
            return
        poll = self._poll(event)
        for descriptor in self._served:
            poll.register(descriptor, select.POLLIN)
        while True:
            self._on_tick()
            for descriptor, happened in poll.poll(TICK_MS):
                if descriptor not in self._served:
                    return
                if happened & select.POLLIN:
                    self._served[descriptor]()
                else:
                    poll.unregister(descriptor)
