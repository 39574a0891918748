"""fetch_cuda.py VERSION FOLDER DOWNLOADS: installs that CUDA compiler from conda-forge."""

import asyncio
import sys
from pathlib import Path

import rattler


async def fetch(version: str, folder: str, downloads: str) -> None:
    # The parts of cuda-nvcc that need no activation. With its own C++ compiler and C headers,
    # because nvcc refuses the newest of both.
    platform = rattler.Platform.current()
    wanted = [f"cuda-nvcc-impl={version}", f"gxx_impl_{platform}=14", f"sysroot_{platform}=2.28"]
    machine = rattler.VirtualPackage.detect()
    gateway = rattler.Gateway(cache_dir=Path(downloads))
    packages = await rattler.solve(["conda-forge"], wanted, gateway, virtual_packages=machine)
    await rattler.install(packages, folder, cache_dir=Path(downloads), show_progress=False)


asyncio.run(fetch(*sys.argv[1:]))
