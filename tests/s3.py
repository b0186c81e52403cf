"""A real S3 server on loopback: conda-forge's SeaweedFS, fetched once into paipu's home."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from service.runtime import settings
from service.runtime.embedded import programs
from service.runtime.embedded.locks import Lock
from tests.processes import eventually

KEY, SECRET = "dummy-key", "dummy-secret"
PARTS = ("master", "volume", "filer", "s3")


def weed():
    prefix = settings.home() / "programs" / "seaweedfs"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with Lock(prefix.with_suffix(".lock")) as lock:
        lock.take(wait=True)
        if not (prefix / programs.FETCHED_MARK).exists():
            shutil.rmtree(prefix, ignore_errors=True)
            installer = Path(programs.__file__).with_name("conda.py")
            wanted = settings.conda_channel(), "seaweedfs>=4.18,<5", prefix, programs.FETCHED_MARK
            done = subprocess.run([sys.executable, "-P", installer, *wanted], capture_output=True, text=True)
            assert (prefix / programs.FETCHED_MARK).exists(), f"can't fetch SeaweedFS: {done.stderr}"
    return prefix / "bin" / "weed"


class S3:
    """`with S3() as s3:` runs one. `s3.new_archive()` is the environment that gives paipu an archive."""

    def __init__(self):
        # Short, for the sake of its sockets' paths.
        self.folder = Path(tempfile.mkdtemp(prefix="s3-"))
        self._ports = dict(zip(_port_flags(), _free_ports(2 * len(PARTS)), strict=True))
        self.endpoint = f"http://127.0.0.1:{self._ports['s3.port']}"
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    @property
    def env(self):
        """Nothing of a developer's own AWS account is read, and no other host is asked for credentials."""
        return {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ENDPOINT_URL_S3": self.endpoint,
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "no_proxy": "127.0.0.1",
        }

    def new_archive(self):
        """Each is a prefix in one bucket, since SeaweedFS gives every bucket volumes of its own."""
        return self.env | {"PAIPU_ARCHIVE_URL": f"s3://paipu/{secrets.token_hex(4)}"}

    def keys(self, url):
        """The keys of the objects under an archive's address."""
        listed = self.client.list_objects_v2(Bucket="paipu", Prefix=url.removeprefix("s3://paipu/") + "/")
        return [found["Key"] for found in listed.get("Contents", [])]

    def start(self):
        """After `kill` it comes back on the same ports, with the same objects."""
        identity = {"name": "tests", "credentials": [{"accessKey": KEY, "secretKey": SECRET}]}
        config = self.folder / "s3.json"
        config.write_text(json.dumps({"identities": [identity | {"actions": ["Admin"]}]}))
        flags = self._ports | {
            "dir": self.folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.peers": "none",
            "master.volumeSizeLimitMB": 1024,
            "volume.max": 32,
            "volume.minFreeSpace": "64MiB",
            "filer.localSocket": self.folder / "filer.sock",
            "s3": "true",
            "s3.config": config,
            "s3.localSocket": self.folder / "s3.sock",
            "s3.port.iceberg": 0,
        }
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [weed(), "server", *(f"-{name}={value}" for name, value in flags.items())],
                cwd=self.folder,
                env={"HOME": str(self.folder), "TMPDIR": str(self.folder)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.client = self._new_client()
        eventually(self._takes_objects)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            # No flag moves these.
            for part in PARTS:
                port = self._ports[f"{part}.port.grpc"]
                Path(f"/tmp/seaweedfs-{part}-grpc-{port}.sock").unlink(missing_ok=True)

    @contextmanager
    def frozen(self):
        """Its kernel still takes connections, and nothing answers them."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def _new_client(self):
        import boto3
        from botocore.config import Config

        config = Config(retries={"total_max_attempts": 1}, proxies={})
        session = boto3.Session(KEY, SECRET, region_name="us-east-1")
        return session.client("s3", endpoint_url=self.endpoint, config=config)

    def _takes_objects(self):
        from botocore.exceptions import BotoCoreError, ClientError

        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            if not self.client.list_buckets()["Buckets"]:
                self.client.create_bucket(Bucket="paipu")
            return self.client.put_object(Bucket="paipu", Key="ready", Body=bytes(4096))
        except (BotoCoreError, ClientError):
            return None


def _port_flags():
    return [f"{part}.{port}" for part in PARTS for port in ("port", "port.grpc")]


def _free_ports(count):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]
