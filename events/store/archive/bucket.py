"""An archive in an S3 bucket. boto3 finds the endpoint and the credentials in its usual places."""

import base64
import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

import boto3
from botocore import exceptions
from botocore.config import Config

from events.store.archive.settings import BucketPath
from events.store.archive.storage import CHUNK_BYTES

if TYPE_CHECKING:
    from types_boto3_s3 import S3Client

CONNECTIONS = 32


class Bucket:
    """Left alone, boto3 waits a minute for each of five attempts."""

    def __init__(self, path: BucketPath, seconds: float, attempts: int) -> None:
        self._bucket, self._prefix = path
        self._config = Config(
            connect_timeout=seconds,
            read_timeout=seconds,
            retries={"mode": "standard", "total_max_attempts": attempts},
            max_pool_connections=CONNECTIONS,
            # Not every server takes the trailing checksums that boto3 would send. Ours are checked anyway.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        self._client: S3Client | None = None
        # Making a client takes a while, which should count against no read's deadline.
        with self._asking():
            pass

    def read(self, name: str, offset: int, size: int) -> bytes:
        with self._asking() as client:
            try:
                answer = client.get_object(
                    Bucket=self._bucket, Key=self._prefix + name, Range=f"bytes={offset}-{offset + size - 1}"
                )
            except exceptions.ClientError as error:
                if _code(error) == "InvalidRange":
                    return b""
                raise
            with closing(answer["Body"]) as body:
                if answer.get("ContentLength", 0) > size:
                    raise OSError("the server doesn't serve a range of a file")
                return body.read()

    def chunks(self, name: str) -> Iterator[bytes]:
        with self._asking() as client:
            answer = client.get_object(Bucket=self._bucket, Key=self._prefix + name)
            with closing(answer["Body"]) as body:
                yield from body.iter_chunks(CHUNK_BYTES)

    def prepare(self) -> None:
        """The bucket is the operator's to make."""

    def put(self, name: str, content: BinaryIO) -> None:
        """In one request, so that a kill leaves no parts. A bucket with Object Lock demands the MD5."""
        digest = hashlib.md5(usedforsecurity=False)
        for chunk in iter(partial(content.read, CHUNK_BYTES), b""):
            digest.update(chunk)
        content.seek(0)
        with self._asking() as client:
            client.put_object(
                Bucket=self._bucket,
                Key=self._prefix + name,
                Body=content,
                ContentMD5=base64.b64encode(digest.digest()).decode(),
                ContentType="application/zstd",
            )

    def abandon(self, name: str) -> None:
        """S3 drops an upload that is cut off."""

    def delete(self, name: str) -> None:
        with self._asking() as client:
            client.delete_object(Bucket=self._bucket, Key=self._prefix + name)

    @contextmanager
    def _asking(self) -> Iterator["S3Client"]:
        try:
            self._client = client = self._client or boto3.Session().client("s3", config=self._config)
            yield client
        except exceptions.ClientError as error:
            raise (FileNotFoundError if _code(error) == "NoSuchKey" else OSError)(str(error)) from error
        except (exceptions.ConnectTimeoutError, exceptions.ReadTimeoutError) as error:
            raise TimeoutError(str(error)) from error
        except exceptions.NoCredentialsError as error:
            # A client looks for credentials only when it is made.
            self._client = None
            raise OSError(str(error)) from error
        # boto3 lets through what urllib3 raises in the middle of a body, and a bad endpoint's ValueError.
        except Exception as error:
            raise OSError(str(error)) from error


def _code(error: exceptions.ClientError) -> str | None:
    return error.response.get("Error", {}).get("Code")
