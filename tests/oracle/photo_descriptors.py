"""The descriptors of photos against NumPy, SciPy, Pillow and colorsys.

    python3 -m photo_descriptors CHECK
"""
import colorsys
import sys

import numpy as np
import scipy.linalg
from numpy.testing import assert_allclose
from PIL import Image

from descriptors import cells, picture, run

LUMA = [0.299, 0.587, 0.114]


def photos():
    """One is large enough to be shrunk, and one too small to have a neighbour."""
    sizes = [(37, 53), (200, 180), (1, 1)]
    return [np.dstack([picture(3 * k + c, *size) for c in range(3)]) for k, size in enumerate(sizes)]


def resized(values, width, height):
    planes = np.atleast_3d(values).astype("f").transpose(2, 0, 1)
    return np.dstack([Image.fromarray(p).resize((width, height), Image.BILINEAR) for p in planes]).astype(float)


def shrunk(photo):
    height, width = photo.shape[:2]
    scale = min(1, 160 / np.sqrt(width * height))
    return resized(photo, round(scale * width), round(scale * height)).round() / 255


def pyramid(values, scales):
    for _ in range(scales):
        yield np.atleast_3d(values)
        values = resized(values, (values.shape[1] + 1) // 2, (values.shape[0] + 1) // 2)


def check(command, oracle, tolerance, power=1):
    """Also: 16 bits give what 8 do, and grey what three equal channels do."""
    for photo, row in zip(photos(), run(command, image=photos())["X"], strict=True):
        assert_allclose(row ** power, oracle(shrunk(photo)), atol=tolerance)
    grey = photos()[0][..., :1]
    deep = run(command, image=[np.uint16(grey) * 257])["X"][0]
    assert_allclose(deep ** power, oracle(np.dstack([grey] * 3) / 255), atol=tolerance)


def colour_histogram():
    def oracle(rgb):
        h, s, v = np.array([colorsys.rgb_to_hsv(*pixel) for pixel in rgb.reshape(-1, 3)]).T[..., None]
        hue = np.maximum(0, 1 - abs((7 * h - np.arange(7) + 3.5) % 7 - 3.5))
        saturation, value = (np.maximum(0, 1 - abs(np.clip(x, 0, 2) - np.arange(3))) for x in (2.5 * s, 3 * v - 0.5))
        joint = np.einsum("ps,ph,pv->shv", saturation, hue, value) / len(h)
        return np.r_[joint[0].sum(0), joint[1:].ravel()]

    check("colour-histogram --hues 7 --levels 3", oracle, 1e-4, power=3)


def lbp():
    ring = [(1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0), (0, 1), (0, 2)]
    bits = np.arange(256)[:, None] >> np.arange(8) & 1
    is_uniform = (bits != np.roll(bits, 1, 1)).sum(1) <= 2

    def oracle(rgb):
        shares = []
        for grey in pyramid(rgb @ LUMA / (rgb @ LUMA).max(), 2):
            padded, (height, width, _) = np.pad(grey[..., 0], 1, "edge"), grey.shape
            change = np.dstack([padded[y:y + height, x:x + width] for y, x in ring]) - grey
            for is_set in change > 0.009, abs(change) > abs(change).mean():
                counts = np.bincount((is_set @ 2 ** np.arange(8)).ravel(), minlength=256) / grey.size
                shares += [*counts[is_uniform], counts[~is_uniform].sum()]
        return shares

    check("lbp", oracle, 1e-3, power=2)


def patch_covariance():
    def patches(rgb):
        down, across = np.maximum(np.array(rgb.shape[:2]) // 4, 2)
        c = cells(rgb @ LUMA, across, down, 4, 4)
        h = np.dstack([c[:-1, :-1], c[:-1, 1:], c[1:, :-1], c[1:, 1:]])
        t, faint = h.sum(2, keepdims=True), 128 / 255
        r, g, b = resized(rgb, across - 1, down - 1).transpose(2, 0, 1)
        y, x = (np.indices(r.shape) + 0.5) / np.reshape(r.shape, (2, 1, 1))
        return np.dstack([np.sqrt(h / (t + faint)), (r + g + b) / 6, r - g, (r + g) / 2 - b, 0.15 * np.log1p(t / faint),
                          0.5 * y, 0.7 * abs(x - 0.5)]).reshape(-1, 38)

    def oracle(rgb):
        every = np.concatenate([patches(level) for level in pyramid(rgb / rgb.max(), 3)])
        root = scipy.linalg.fractional_matrix_power(np.cov(every.T, bias=True) + 1e-6 * np.eye(38), 0.25).real
        return np.r_[(root * np.sqrt(2 - np.eye(38)))[np.triu_indices(38)], every.mean(0)]

    check("patch-covariance", oracle, 1e-3)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
