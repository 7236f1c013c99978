"""A real hall on 127.0.0.1, and OpenSSH's client to visit it."""

import json
import re
import signal
import subprocess
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from parlour.hall import presence
from tests.tmux import environment, until


class Hall:
    def __init__(self, tmux, home):
        self.tmux, self.home, self.folder = tmux, home, home / "hall"
        self.port, self.process = 0, None

    def start(self, *options):
        log = self.home / "log"
        command = ["parlour", "serve", "--port", str(self.port), "--folder", self.folder, *options]
        with open(log, "w") as errors:
            self.process = subprocess.Popen(command, env=environment(self.home), stderr=errors)
        self.port = int(until(lambda: re.search(r"ssh -p (\d+)", log.read_text()), log.read_text)[1])
        return self

    def start_with_web(self, *options, port=0):
        self.start("--web", str(port), *options)
        self.url = until(lambda: re.search(r"open to browsers: (\S+)", self.log()), self.log)[1]
        return self

    def log(self):
        return (self.home / "log").read_text()

    def order(self, *words):
        """One of the operator's commands."""
        command = ["parlour", "hall", *words, "--folder", self.folder]
        return subprocess.run(
            command, env=environment(self.home), cwd=self.home, capture_output=True, text=True
        )

    def members(self):
        """Each member's kind, by name."""
        return {each["name"]: each["kind"] for each in json.loads(self.order("members", "--json").stdout)}

    def present(self):
        return [visitor["name"] for visitor in json.loads(self.order("who", "--json").stdout)]

    def restart(self, number=signal.SIGTERM):
        """With its door for browsers where it was."""
        self.stop(number)
        return self.start_with_web(port=self.url.rpartition(":")[2])

    def pid_of(self, name):
        [pid] = (visitor.pid for visitor in presence.visitors(self.folder) if visitor.name == name)
        return pid

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        self.process.wait()
        assert "Traceback" not in self.log()

    def make_key(self, key):
        if not (self.home / key).exists():
            command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", key, "-f", self.home / key]
            subprocess.run(command, check=True)

    def make_known_key(self, key):
        """One that is the same in every run, so that a stored folder can hold its public half."""
        private = Ed25519PrivateKey.from_private_bytes(sha256(key.encode()).digest())
        (self.home / key).touch(0o600)
        (self.home / key).write_bytes(
            private.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption())
        )

    def ssh(self, name, key=None, options=""):
        key = name if key is None else key
        if key:
            self.make_key(key)
        identity = f"-i {key} -o IdentitiesOnly=yes" if key else "-o PubkeyAuthentication=no"
        trust = "-o UserKnownHostsFile=known -o StrictHostKeyChecking=accept-new -o LogLevel=ERROR"
        return f"ssh -F none -p {self.port} {trust} {identity} {options} -l '{name}' 127.0.0.1"

    def visit(self, name, command="", key=None, **size):
        return self.tmux.open(f"{self.ssh(name, key, '-t')} {command}", **size)

    def knock(self, name, key=None):
        """Ask for the scores, and return the refusal if there is one."""
        return self._without_a_terminal(f"{self.ssh(name, key)} scores").stderr

    def print(self, name, command):
        return self._without_a_terminal(f"{self.ssh(name)} {command}").stdout

    def _without_a_terminal(self, command):
        return subprocess.run(command, shell=True, cwd=self.home, input="", capture_output=True, text=True)
