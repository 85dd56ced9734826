"""The image descriptors against plain NumPy, SciPy and scikit-learn, and against their invariances.

    python3 -m descriptors CHECK
"""
import subprocess
import sys

import numpy as np
import scipy.ndimage
import scipy.sparse
from numpy.testing import assert_allclose, assert_array_equal

import seepstream


def run(pipeline, **records):
    seepstream.write("in.seep", **records)
    subprocess.run(["bash", "-o", "pipefail", "-c", f"{{ {pipeline}; }} < in.seep > out.seep"], check=True)
    return seepstream.read("out.seep")


def picture(seed, height, width):
    """Smooth noise that fades from right to left, so that it has both strong and faint patches."""
    noise = scipy.ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(height, width)), 1.5)
    return np.uint8(np.clip(128 + 300 * noise * np.linspace(0, 1, width) ** 2, 0, 255))


def pictures():
    return [picture(seed, *size) for seed, size in enumerate([(40, 100), (37, 53), (64, 64), (16, 19)])]


def cells(image, across, down, cell_width, cell_height, bins=8, circle=2 * np.pi):
    padded = np.pad(image.astype(float), 1, "edge")
    dx, dy = padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]
    away = (np.arctan2(dy, dx)[..., None] * bins / circle - np.arange(bins) + bins / 2) % bins - bins / 2
    votes = np.hypot(dx, dy)[..., None] * np.maximum(0, 1 - abs(away))

    def tents(pixels, count, side):
        centres = pixels / 2 + (np.arange(count) - (count - 1) / 2) * side
        return np.maximum(0, 1 - abs(np.arange(pixels) + 0.5 - centres[:, None]) / side)

    height, width = image.shape
    return np.einsum("iy,jx,yxb->ijb", tents(height, down, cell_height), tents(width, across, cell_width), votes,
                     optimize=True)


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def hog_values():
    got = run("hog", image=pictures())["X"]
    for image, row in zip(pictures(), got, strict=True):
        width, height = image.shape[1] / 7, image.shape[0] / 7
        assert_allclose(row ** 2, cells(image, 7, 7, width, height).ravel() / np.sqrt(width * height), atol=5e-3)

    car = np.random.default_rng(0).integers(0, 256, (40, 100), np.uint8)
    c = cells(car, 10, 4, 10, 10, circle=np.pi)
    got = run("hog --grid 10x4 --blocks --unsigned", image=[car])["X"]
    assert got.shape == (1, 216)
    assert_allclose(got[0], unit(c[1:, 1:] + c[:-1, 1:] + c[1:, :-1] + c[:-1, :-1]).ravel(), atol=1e-5)


def hog_invariances():
    image = np.float32(picture(1, 48, 48))
    large = np.float32(scipy.ndimage.zoom(image, 12, order=3))
    plain, brighter, mirrored, enlarged, other = run(
        "hog", image=[image, image + 40, image[:, ::-1].copy(), large, np.float32(picture(2, 48, 48))])["X"]
    assert_array_equal(brighter, plain)
    assert_allclose(mirrored.reshape(7, 7, 8) ** 2, plain.reshape(7, 7, 8)[:, ::-1, (4 - np.arange(8)) % 8] ** 2,
                    atol=1e-3)
    assert np.linalg.norm(enlarged - plain) < np.linalg.norm(other - plain) / 3

    colour = np.dstack([picture(seed, 48, 48) for seed in range(3)])
    assert_allclose(run("hog", image=[colour])["X"] ** 2, run("hog", image=[colour @ [0.299, 0.587, 0.114]])["X"] ** 2,
                    atol=1e-3)
    assert_array_equal(run("hog --width 48", X=image.reshape(1, -1))["X"][0], plain)
    assert_array_equal(run("hog --width 48", X=scipy.sparse.csr_matrix(image.reshape(1, -1)))["X"][0], plain)
    assert_array_equal(run("hog", image=[257 * np.uint16(image)])["X"][0], plain)


def dxdy_values():
    images = [np.random.default_rng(0).integers(0, 256, size, np.uint8) for size in [(60, 45), (5, 90)]]
    for image, row in zip(images, run("dxdy", image=images)["X"], strict=True):
        responses = [sigma * scipy.ndimage.gaussian_filter(np.float64(image), sigma, order)
                     for sigma in (1, 2, 4) for order in ((0, 1), (1, 0))]
        counts = [np.histogram(np.clip(response, -16, 16), 8, (-16, 16))[0] for response in responses]
        assert_allclose(row * image.size, np.concatenate(counts), atol=1.01)


def sift(image, patch=16, step=8):
    side, (down, across) = patch // 4, (np.array(image.shape) - patch) // step + 1
    stride = step // side
    smooth = scipy.ndimage.gaussian_filter(image / image.max(), 0.8)
    c = cells(smooth, (across - 1) * stride + 4, (down - 1) * stride + 4, side, side)
    raw = np.array([c[y * stride:, x * stride:][:4, :4].ravel() for y in range(down) for x in range(across)])
    raw /= (patch / 16) ** 2
    strong = np.linalg.norm(raw, axis=1) >= 1
    raw[strong] = unit(np.minimum(unit(raw[strong]), 0.2))
    return np.c_[raw, 1 - np.linalg.norm(raw, axis=1)]


def sift_values():
    for patch, step in (16, 8), (8, 6):
        got = run(f"dense-sift --patch {patch} --step {step}", image=pictures())["patch"]
        for image, patches in zip(pictures(), got, strict=True):
            assert_allclose(patches[..., 0], sift(image, patch, step), atol=1e-4)
        assert (got[0][:, -1] > 0.5).any() and (got[0][:, -1] == 0).any()


def sift_invariances():
    image = np.float32(picture(3, 64, 64))
    plain, dimmer, turned, shifted, flat = (patches[..., 0] for patches in run(
        "dense-sift", image=[image, image / 4, np.rot90(image).copy(), image[:, 8:].copy(), 0 * image + 9])["patch"])
    assert_array_equal(dimmer, plain)
    grid = plain[:, :128].reshape(7, 7, 4, 4, 8)
    assert_allclose(turned[:, :128].reshape(grid.shape), np.roll(np.rot90(np.rot90(grid), axes=(2, 3)), -2, 4),
                    atol=1e-4)
    assert_allclose(shifted.reshape(7, 6, -1)[:, 1:], plain.reshape(7, 7, -1)[:, 2:], atol=1e-5)
    assert_array_equal(flat, np.eye(129)[[128] * 49])


def codebook_values():
    rng = np.random.default_rng(0)
    centres = 10 * np.eye(6)
    patches = [np.float32(centres[rng.integers(0, 6, count)] + rng.normal(0, 0.1, (count, 6))) for count in (90, 700,
                                                                                                             5)]
    words, every = run("codebook --words 6", patch=patches)["codebook"], np.vstack(patches)
    assert_allclose(words[words.argmax(0)], [every[every.argmax(1) == c].mean(0) for c in range(6)], atol=1e-5)

    every = np.float32(rng.normal(size=(600, 3)))
    words = run("codebook --words 9", patch=[every])["codebook"]
    nearest = ((every[:, None] - words) ** 2).sum(2).argmin(1)
    assert_allclose(words, [every[nearest == w].mean(0) for w in range(9)], atol=1e-5)


def sis_histogram(words, patches, penalty):
    """Section 4.5 as printed, with a column of scores for each word."""
    from sklearn.linear_model import lars_path_gram

    f, k = unit(np.float64(np.vstack([words, patches]))), len(words)
    gram, shares = f @ f.T, np.zeros((len(f), len(f)))
    for i in range(len(f)):
        atoms = np.argsort(-gram[i])[1:1 + round(1.5 * f.shape[1])]
        x = lars_path_gram(gram[i, atoms], gram[np.ix_(atoms, atoms)], n_samples=1, alpha_min=penalty,
                           method="lasso")[2]
        shares[i, atoms] = np.maximum(x[:, -1], 0) / np.maximum(x[:, -1], 0).sum()
    w = (shares + shares.T) / 2
    return np.linalg.solve((np.diag(w.sum(1)) - w)[k:, k:], w[k:, :k]).mean(0)


def bag_values():
    rng = np.random.default_rng(0)
    words, *patches = (np.float32(unit(rng.random((count, 12)) ** 3)) for count in (7, 600, 60))

    def histograms(options, patches=patches):
        return run(f"bag-of-words {options}", codebook=rowless(words), patch=patches)["X"]

    distances = [((p[:, None] - np.float64(words)) ** 2).sum(2) for p in patches]
    assert_allclose(histograms(""), [np.bincount(d.argmin(1), minlength=7) / len(d) for d in distances], atol=1e-7)
    kernels = [np.exp(-d / (2 * 0.3 ** 2)) for d in distances]
    assert_allclose(histograms("--assign kernel --sigma 0.3"), [(k / k.sum(1)[:, None]).mean(0) for k in kernels],
                    atol=1e-6)
    for penalty in 0.1, 0.01:
        got = histograms(f"--assign sis --penalty {penalty}", patches[1:])
        assert_allclose(got[0], sis_histogram(words, patches[1], penalty), atol=1e-6)

    words = np.float32(np.eye(4)[:2])
    island = np.float32([[0, 0.01, 1, 0]] * 5)
    assert_array_equal(histograms("--assign sis", [island]), [[0, 1]])


def rowless(matrix):
    return seepstream.encode("X", matrix)[1]._replace(axes=0)


def svm_values():
    from sklearn.svm import SVC

    rng = np.random.default_rng(0)
    truth = rng.integers(0, 4, 300)
    x = rng.poisson(2 + 2 * np.eye(4, 10)[truth]).astype(float)
    label = np.where(rng.random((2, 300)) < 0.3, truth, -1)
    label[1, truth == 1] = -1
    y = seepstream.Labels(list("abcd"), label)
    f = run("svm --cost 3", y=y, X=x)["F"]
    kernel = np.minimum(x[:, None], x).sum(2)
    for trial, known in enumerate(label >= 0):
        scaled = kernel[:, known] / x[known].sum(1).mean()
        expected = SVC(kernel="precomputed", C=3).fit(scaled[known], truth[known]).predict(scaled)
        assert_array_equal(f.score[trial].argmax(1), np.where(known, truth, expected))
        assert_allclose(f.score[trial].sum(1), 1)
        right, sure = f.score[trial].argmax(1) == truth, f.confidence[trial]
        assert sure[right & ~known].mean() > sure[~right].mean()
    assert_array_equal(run("svm --cost 3", y=y, X=scipy.sparse.csr_matrix(1024 * x))["F"].score, f.score)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
