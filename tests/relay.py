"""A relay on 127.0.0.1 that can hold everything back, as a train's tunnel does."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._is_open = threading.Event()
        self._is_open.set()

    def lead_to(self, port):
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def stall(self):
        self._is_open.clear()

    def resume(self):
        """Deliver all that was held back."""
        self._is_open.set()

    def close(self):
        self.resume()
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(("127.0.0.1", port))
                except OSError:
                    near.close()
                    continue
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self._is_open.wait()
                target.sendall(data)
        self._is_open.wait()
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)
