"""Real IRC servers on 127.0.0.1, people to talk on them, and the bot as a process."""

import itertools
import os
import pwd
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import trustme

from tests.tmux import until

HOST = "127.0.0.1"
_numbers = itertools.count()

_NGIRCD = """
[Global]
Name = ng.test
Info = test
Listen = 127.0.0.1
Ports = {port}
MotdPhrase = test
Password = {password}
[Limits]
MaxConnectionsIP = 0
MaxJoins = 0
MaxPenaltyTime = 0
MaxNickLength = 20
[Options]
DNS = no
Ident = no
PAM = no
"""
_NGIRCD_TLS = """
[SSL]
CertFile = {folder}/certificate.pem
KeyFile = {folder}/key.pem
Ports = {port}
"""
# `strict` keeps InspIRCd's default flood limits; `port` lifts them.
_INSPIRCD = """
<server name="insp.test" description="test" network="Test" id="1AA">
<admin name="test" nick="test" email="test@insp.test">
<path datadir="{folder}" logdir="{folder}">
<bind address="127.0.0.1" port="{port},{strict}" type="clients">
<bind address="127.0.0.1" port="{link}" type="servers">
<dns server="127.0.0.1" sourceip="127.0.0.1" timeout="1">
<module name="cap"><module name="spanningtree"><module name="services_account">
<module name="sasl"><module name="ircv3">
<connect name="lifted" allow="127.0.0.1" port="{port}" resolvehostnames="no" useident="no" localmax="100"
  globalmax="100" threshold="100000" commandrate="100000000" fakelag="no" recvq="1M" maxchans="100">
<connect name="main" allow="127.0.0.1" resolvehostnames="no" useident="no" localmax="100" globalmax="100">
<link name="services.test" ipaddr="127.0.0.1" port="{link}" allowmask="127.0.0.1" sendpass="pw" recvpass="pw">
<uline server="services.test" silent="yes">
<sasl target="services.test" requiressl="no">
<module name="chanhistory"><module name="botmode"><module name="redirect">
<badchan name="#forbidden" reason="not here"><module name="denychans">
"""
_INSPIRCD_TAGS = '<module name="ircv3_batch"><module name="ircv3_servertime"><module name="ircv3_accounttag">'
_ZNC = """
Version = 1.8.2
ConnectDelay = 1
<Listener l>
Host = 127.0.0.1
Port = {port}
IPv6 = false
</Listener>
<User bot>
Pass = plain#secret
Nick = {nick}
AutoClearChanBuffer = false
AutoClearQueryBuffer = false
<Network test>
FloodRate = -1
Server = 127.0.0.1 {upstream}
</Network>
</User>
"""
_ATHEME = """
loadmodule "modules/protocol/inspircd";
loadmodule "modules/backend/opensex";
loadmodule "modules/crypto/pbkdf2v2";
loadmodule "modules/nickserv/main";
loadmodule "modules/nickserv/identify";
loadmodule "modules/nickserv/register";
loadmodule "modules/saslserv/main";
loadmodule "modules/saslserv/plain";
serverinfo { name = "services.test"; desc = "test"; numeric = "00A"; recontime = 2; netname = "Test";
  hidehostsuffix = "users.test"; adminname = "test"; adminemail = "test@insp.test";
  registeremail = "test@insp.test"; maxlogins = 20; maxusers = 20; auth = none; casemapping = rfc1459; };
uplink "insp.test" { host = "127.0.0.1"; vhost = "127.0.0.1"; password = "pw"; port = LINK; };
nickserv { nick = "NickServ"; user = "NickServ"; host = "services.test"; real = "nicks"; };
saslserv { nick = "SaslServ"; user = "SaslServ"; host = "services.test"; real = "sasl"; };
general { commit_interval = 5; };
"""


def unique(stem):
    return f"{stem}{next(_numbers)}"


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


class _Server:
    """Daemons will not run as root, so each has a folder that the user `nobody` can use."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="parlour-irc-"))
        self._user = {}
        if os.geteuid() == 0:
            self._user = {"user": "nobody", "group": pwd.getpwnam("nobody").pw_gid, "extra_groups": []}
            shutil.chown(self.folder, "nobody")
        self._processes = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def kill(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _write(self, name, text):
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o644)
        return self.folder / name

    def _run(self, name, *arguments):
        program = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
        assert program, f"{name} is not installed: `make test` installs it"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._processes.append(
            subprocess.Popen([program, *arguments], cwd=self.folder, **quiet, **self._user)
        )

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


class Ngircd(_Server):
    def __init__(self, password="", tls=""):
        """`tls` is the name on its certificate."""
        super().__init__()
        self.port, self.tls_port = free_ports(2)
        text = _NGIRCD.format(port=self.port, password=password)
        if tls:
            authority = trustme.CA()
            certificate = authority.issue_cert(tls)
            self.ca_file = self._write("ca.pem", authority.cert_pem.bytes().decode())
            self._write("certificate.pem", certificate.cert_chain_pems[0].bytes().decode())
            self._write("key.pem", certificate.private_key_pem.bytes().decode())
            text += _NGIRCD_TLS.format(folder=self.folder, port=self.tls_port)
        self._config = self._write("ngircd.conf", text)

    def start(self):
        self._run("ngircd", "-n", "-f", self._config)
        until(self._listening, "ngircd")


class Inspircd(_Server):
    def __init__(self, modules=_INSPIRCD_TAGS):
        super().__init__()
        self._modules = modules

    def start(self):
        self.port, self.strict_port, self._link = free_ports(3)
        text = _INSPIRCD.format(folder=self.folder, port=self.port, strict=self.strict_port, link=self._link)
        self._run(
            "inspircd", "--nofork", "--nopid", "--config", self._write("inspircd.conf", text + self._modules)
        )
        until(self._listening, "InspIRCd")

    def register_account(self, account, password):
        """Links Atheme's services first."""
        self._write("services.db", "")
        config = self._write("atheme.conf", _ATHEME.replace("LINK", str(self._link)))
        files = ["-D", self.folder, "-l", self.folder / "log", "-p", self.folder / "pid"]
        self._run("atheme-services", "-n", "-c", config, *files)
        with Person(self.port, account) as owner:
            until(lambda: owner.sees("SaslServ") and owner.sees("NickServ"), "Atheme")
            owner.say("NickServ", f"REGISTER {password} a@insp.test")
            owner.expect(" 900 ")


class Znc(_Server):
    """A bouncer that plays back all that it has heard. Its password is `bot/test:secret`."""

    def __init__(self, upstream, nick):
        super().__init__()
        (self.port,) = free_ports(1)
        (self.folder / "configs").mkdir()
        (self.folder / "configs").chmod(0o777)
        self._write("configs/znc.conf", _ZNC.format(port=self.port, nick=nick, upstream=upstream)).chmod(
            0o666
        )

    def start(self):
        self._run("znc", "--foreground", "--datadir", self.folder)
        until(self._listening, "ZNC")


class Person:
    def __init__(self, port, nick=None, *channels, user=None):
        self.nick = nick or unique("jean")
        self.socket = socket.create_connection((HOST, port), timeout=20)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._lines = self.socket.makefile("rb")
        self.send(f"NICK {self.nick}\r\nUSER {user or self.nick} 0 * :test")
        self.expect(" 001 ")
        for channel in channels:
            self.join(channel)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._lines.close()
        self.socket.close()

    def send(self, line):
        self.socket.sendall(line.encode(errors="surrogateescape") + b"\r\n")

    def expect(self, text):
        """The next line that holds this text."""
        while line := self._lines.readline().decode(errors="surrogateescape"):
            if line.startswith("PING"):
                self.send("PONG" + line[4:].rstrip())
            elif text in line:
                return line.removesuffix("\r\n")
        raise AssertionError(f"{self.nick} was disconnected while waiting for {text!r}")

    def join(self, channel):
        self.send(f"JOIN {channel}")
        self.expect(" 366 ")

    def mode(self, channel, change):
        self.send(f"MODE {channel} {change}")
        self.expect(f"MODE {channel} ")

    def rename(self, nick):
        self.send(f"NICK {nick}")
        self.expect(f"NICK :{nick}")
        self.nick = nick

    def sees(self, nick):
        self.send(f"ISON {nick}")
        return nick in self.expect(" 303 ").partition(" :")[2].split()

    def say(self, target, text):
        self.send(f"PRIVMSG {target} :{text}")

    def hear(self, nick):
        """What that nick says next."""
        while not (line := self.expect(" PRIVMSG ")).startswith(f":{nick}!"):
            pass
        return line.partition(" :")[2]


class BotProcess:
    """`parlour irc`, with its data and its log in a folder."""

    def __init__(self, folder, *arguments, python=sys.executable, **environment):
        self._log = folder / unique("log")
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [python, "-m", "parlour", "irc", *map(str, arguments)],
                env=os.environ | {"XDG_DATA_HOME": str(folder), **environment},
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return self._log.read_text()

    def logs(self, text, times=1):
        """Wait for it."""
        until(lambda: self.log.count(text) >= times or self.process.poll() is not None, repr(text))
        assert self.log.count(text) >= times, self.log
