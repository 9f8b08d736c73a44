"""An HTTPS address on loopback, whose certificate comes from a root that nobody knows."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
# `ca`, unlike `x509`, can make a certificate that has expired, in every release of OpenSSL.
_AUTHORITY = """
[ca]
default_ca = root
[root]
database = index
serial = serial
new_certs_dir = .
default_md = sha256
policy = policy
[policy]
commonName = supplied
"""


def _context(folder, expired, address):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    extensions = f"subjectAltName = IP:{address}\nauthorityKeyIdentifier = keyid"
    for name, text in {"ca": _AUTHORITY, "ext": extensions, "index": "", "serial": "01"}.items():
        (folder / name).write_text(text)
    dates = f"-startdate 20000101000000Z -enddate {2001 if expired else 2099}0101000000Z"
    for command in (
        f"req -x509 {_KEY} -subj /CN=root -addext keyUsage=keyCertSign -keyout root.key -out root",
        f"req {_KEY} -subj /CN=api -keyout key -out csr",
        f"ca -batch -config ca -cert root -keyfile root.key -extfile ext {dates} -in csr -out api",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "api", folder / "key")
    return context


@asynccontextmanager
async def untrusted_api(expired=False, address="127.0.0.1", root=None):
    """Gives a value for TRACKSIDE_API_BASE. `root` is where to leave the root certificate."""
    with TemporaryDirectory() as folder:
        context = _context(Path(folder), expired, address)
        if root:
            shutil.copy(Path(folder, "root"), root)
    server = await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=context)
    async with server:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
