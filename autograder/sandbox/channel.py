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
        if self._on_tick:
            poll = self._poll(event)
            self._on_tick()
            while not poll.poll(TICK_MS):
                self._on_tick()
