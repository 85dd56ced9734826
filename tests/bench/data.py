"""The data sets of the benchmarks, each as (rows, labels)."""
from __future__ import annotations

import gzip
import os
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io

from harness import ROOT, Missing

FASHION = Path("/usr/share/datasets/fashion-mnist")


def data_file(name: str) -> Path:
    folders = [Path(os.environ["SEEP_DATA"])] if "SEEP_DATA" in os.environ else [ROOT / "data", ROOT / "../shared/data"]
    for folder in folders:
        if (folder / name).exists():
            return folder / name
    raise Missing(f"SEEP_DATA has no {name}")


def digits() -> tuple[Any, Any]:
    features, truth = (np.loadtxt(ROOT / "share/sample" / name, delimiter=",", skiprows=1)
                       for name in ("digits.csv", "truth.csv"))
    return features, truth[:, 1].astype(int)


def fashion(parts: tuple[str, ...] = ("train", "t10k")) -> tuple[Any, Any]:
    """70,000 x 784 bytes, or with ("t10k",) the 10,000 test images."""
    if not FASHION.exists():
        raise Missing("dataset-fashion-mnist is not installed")

    def read(kind: str, header: int) -> Any:
        files = (gzip.decompress((FASHION / f"{part}-{kind}-ubyte.gz").read_bytes()) for part in parts)
        return np.concatenate([np.frombuffer(file, np.uint8, offset=header) for file in files])

    return read("images-idx3", 16).reshape(-1, 784), read("labels-idx1", 8)


def matlab(name: str, features: str, labels: str) -> tuple[Any, Any]:
    variables = scipy.io.loadmat(data_file(name))
    return variables[features], variables[labels].ravel()


def usps() -> tuple[Any, Any]:
    """All 9,298 digits."""
    halves = [matlab("usps_9298.mat", f"{half}data", f"{half}label") for half in ("train", "test")]
    return np.vstack([features.T for features, _ in halves]), np.concatenate([labels for _, labels in halves])
