"""A script that installs one conda package: conda.py CHANNEL SPEC PREFIX MARK."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def install_package(channel: str, spec: str, prefix: Path, mark: str) -> None:
    """The file `mark` is made last: a prefix without it is unfinished."""
    cache = prefix / "downloads"
    gateway = Gateway(cache_dir=cache / "index")
    packages = await solve([channel], [spec], gateway=gateway, virtual_packages=VirtualPackage.detect())
    await install(packages, target_prefix=prefix, cache_dir=cache / "packages", show_progress=False)
    shutil.rmtree(cache, ignore_errors=True)
    (prefix / mark).touch()


if __name__ == "__main__":
    try:
        asyncio.run(install_package(sys.argv[1], sys.argv[2], Path(sys.argv[3]), sys.argv[4]))
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    # The installer's threads can crash the interpreter as it shuts down.
    os._exit(0)
