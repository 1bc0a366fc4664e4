"""A certificate authority of the tests' own, run by the openssl command."""

import ssl
import subprocess
from pathlib import Path
from typing import NamedTuple

_CONFIG = """
[ca]
default_ca = own
[own]
database = issued.txt
new_certs_dir = .
rand_serial = yes
unique_subject = no
default_md = sha256
copy_extensions = copy
policy = any
[any]
commonName = supplied
"""
_NEW_KEY = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")


class Pair(NamedTuple):
    chain: Path
    key: Path

    @property
    def options(self) -> tuple[str, ...]:
        return "--tls-cert", str(self.chain), "--tls-key", str(self.key)

    def serving(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*self)
        return context


class Authority:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder, self.root = folder, folder / "root.pem"
        (folder / "ca.cnf").write_text(_CONFIG)
        (folder / "issued.txt").touch()
        files = "-keyout", "root.key", "-out", "root.pem"
        self.openssl("req", "-x509", *_NEW_KEY, "-subj", f"/CN=Root {folder.name}", *files)

    def issue(
        self,
        stem: str = "server",
        names: str = "DNS:localhost,IP:127.0.0.1",
        life: tuple[str, ...] = ("-days", "30"),
    ) -> Pair:
        pair = Pair(self._folder / f"{stem}.pem", self._folder / f"{stem}.key")
        subject = "-subj", f"/CN={stem}", "-addext", f"subjectAltName={names}"
        self.openssl("req", *_NEW_KEY, *subject, "-keyout", pair.key, "-out", "request.pem")
        signer = "-config", "ca.cnf", "-cert", "root.pem", "-keyfile", "root.key"
        self.openssl("ca", "-batch", *signer, *life, "-in", "request.pem", "-out", pair.chain)
        return pair

    def trusting(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(self.root)
        return context

    def openssl(self, *arguments: str | Path) -> None:
        subprocess.run(["openssl", *arguments], cwd=self._folder, check=True, capture_output=True)
