"""What pack makes of picture files, against Pillow.

    python3 -m pictures      runs every check, each in a folder of its name, and leaves NAME.passed or NAME.failed
"""
import io
import os
import struct
import subprocess
import traceback
import zlib
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageOps

import seepstream

RNG = np.random.default_rng(0)
COLOUR = Image.fromarray(RNG.integers(0, 256, (21, 30, 3), np.uint8))


def run(*arguments):
    return subprocess.run(["pack", *map(str, arguments), "-o", "out.seep"], stderr=subprocess.PIPE, text=True)


def pack(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, (arguments, done.stderr)
    return seepstream.read("out.seep")


def refused(cause, *arguments):
    done = run(*arguments)
    assert done.returncode == 1 and cause in done.stderr, (arguments, done.stderr)
    return done.stderr


def pixels(*arguments):
    return np.int32(pack(*arguments)["image"]).squeeze()


def exif(orientation):
    tags = Image.Exif()
    tags[274] = orientation
    return tags


def tiff(path, values, photometric, *, planar=False, tile=0, order="<", **tags):
    """An uncompressed TIFF in the layouts that Pillow cannot write. A tag is given as t274=6."""
    height, width, samples = values.shape
    down, across = (tile, tile) if tile else (5, width)
    padded = np.pad(values, [(0, -height % down if tile else 0), (0, -width % across), (0, 0)])
    blocks = [plane[y:y + down, x:x + across].astype(values.dtype.newbyteorder(order)).tobytes()
              for plane in (padded.transpose(2, 0, 1) if planar else [padded])
              for y in range(0, height, down) for x in range(0, width, across)]
    sizes = [len(block) for block in blocks]
    starts = list(8 + np.cumsum([0] + sizes[:-1]))
    fields = {256: [width], 257: [height], 258: [8 * values.itemsize], 262: [photometric], 277: [samples],
              284: [1 + planar], **{int(name[1:]): [value] for name, value in tags.items()}}
    fields |= {322: [tile], 323: [tile], 324: starts, 325: sizes} if tile else {273: starts, 278: [down], 279: sizes}
    body, entries = b"".join(blocks), b""
    for tag, numbers in sorted(fields.items()):
        entries += struct.pack(order + "HHII", tag, 4, len(numbers), 8 + len(body) if numbers[1:] else numbers[0])
        body += struct.pack(f"{order}{len(numbers)}I", *numbers)
    Path(path).write_bytes((b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 8 + len(body)) + body +
                           struct.pack(order + "H", len(fields)) + entries + bytes(4))


def orientation():
    for code in range(10):
        marked = COLOUR.copy()
        marked.info["exif"] = exif(code).tobytes()
        upright = np.array(ImageOps.exif_transpose(marked))
        COLOUR.save("a.png", exif=exif(code))
        COLOUR.save("a.webp", exif=exif(code), lossless=True)
        COLOUR.save("a.jpg", exif=exif(code))
        tiff("a.tif", np.array(COLOUR), 2, t274=code)
        tiff("cmyk.tif", np.pad(255 - np.array(COLOUR), [(0, 0), (0, 0), (0, 1)]), 5, t274=code)
        assert_array_equal(pixels("a.png", "a.webp", "a.tif", "cmyk.tif", "a.jpg"),
                           [upright] * 4 + [np.array(ImageOps.exif_transpose(Image.open("a.jpg")))])

    COLOUR.save("late.png")
    png, chunk = Path("late.png").read_bytes(), b"eXIf" + exif(3).tobytes()[6:]
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    Path("late.png").write_bytes(png[:-12] + chunk + png[-12:])
    assert_array_equal(pixels("late.png"), np.array(COLOUR)[::-1, ::-1])


def alpha():
    ink = RNG.integers(0, 256, (21, 30), np.uint8)
    for shade, expected in (0, 255 - ink), (255, ink), (ink, ink * (ink / 255)):
        Image.fromarray(np.dstack([ink * 0 + shade, ink]), "LA").save("ink.png")
        assert_allclose(pixels("ink.png"), expected, atol=0.5)
    veiled = Image.fromarray(np.dstack([COLOUR, ink]))
    expected = Image.alpha_composite(Image.new("RGBA", COLOUR.size, "white"), veiled).convert("RGB")
    veiled.save("a.png")
    veiled.save("a.webp", lossless=True)
    veiled.save("a.tif")
    tiff("b.tif", np.array(veiled.convert("RGBa")), 2, t338=1)
    assert_allclose(pixels("a.png", "a.webp", "a.tif", "b.tif"), [np.array(expected)] * 4, atol=1)
    Image.fromarray(np.uint8([[0, 9]])).save("key.png", transparency=0)
    assert_array_equal(pixels("key.png"), [255, 9])


def formats():
    kinds = [("RGB", "tiff_lzw"), ("RGB", "jpeg"), ("L", "packbits"), ("1", "group4"), ("P", "tiff_adobe_deflate")]
    for mode, compression in kinds:
        COLOUR.convert(mode).save("a.tiff", compression=compression)
        assert_allclose(pixels("a.tiff"), Image.open("a.tiff").convert("L" if mode in "1L" else "RGB"), atol=1)
        Path("a.tiff").write_bytes(Path("a.tiff").read_bytes()[:60])
        refused("a.tiff: not a sound TIFF", "a.tiff")
    deep = RNG.integers(0, 65536, (21, 30, 3), np.uint16)
    for layout in {}, {"planar": True}, {"tile": 16}, {"tile": 16, "planar": True, "order": ">"}:
        tiff("deep.tif", deep, 2, **layout)
        assert_array_equal(pixels("deep.tif"), deep)
    tiff("negative.tif", deep[..., :1], 0)
    assert_array_equal(pixels("negative.tif"), 65535 - deep[..., 0])
    tiff("bands.tif", deep, 1)
    refused("it has 3 bands", "bands.tif")
    COLOUR.convert("F").save("float.tif")
    refused("not unsigned integers", "float.tif")
    for name, cause in ("pages.tif", "several pages"), ("film.webp", "an animation"):
        COLOUR.save(name, save_all=True, append_images=[COLOUR.rotate(180)])
        refused(cause, name)
    COLOUR.save("a.webp")
    assert_array_equal(pixels("a.webp"), Image.open("a.webp"))
    Path("a.webp").write_bytes(Path("a.webp").read_bytes()[:-40])
    refused("cut short", "a.webp")

    # Without Adobe's marker, CMYK is not inverted.
    Image.new("CMYK", (8, 8), (255, 0, 255, 255)).save("ink.jpg")
    Path("ink.jpg").write_bytes(Path("ink.jpg").read_bytes().replace(b"Adobe", b"Other"))
    assert_allclose(pixels("ink.jpg")[0, 0], [255, 0, 255], atol=2)


def jpeg_bytes(**options):
    COLOUR.resize((120, 84)).save(out := io.BytesIO(), "JPEG", **options)
    return out.getvalue()


def damage():
    Path("sound").mkdir()
    for kind, whole in enumerate([jpeg_bytes(), jpeg_bytes(progressive=True)]):
        strays = [(whole.index(b"\xff\xdb"), b"junk"), (whole.rindex(b"\xff\xda"), b"\1\2\3"), (0, b""),
                  (len(whole) - 2, bytes(40)), (len(whole), b"a video follows")]
        for k, (place, stray) in enumerate(strays):
            Path(f"sound/{kind}{k}.jpg").write_bytes(whole[:place] + stray + whole[place:])
    assert_array_equal(pixels("sound"), [np.array(Image.open(io.BytesIO(jpeg_bytes())))] * 10)

    # A scan with bytes to spare decodes to its end without complaint, and only they show the damage.
    Path("bad").mkdir()
    whole = jpeg_bytes()
    for k in range(20):
        place = whole.index(b"\xff\xda") + 20 + 50 * k
        Path(f"bad/{k}.jpg").write_bytes(whole[:place] + bytes(RNG.integers(0, 255, 300, np.uint8)) + whole[place:])
    for options in [], ["--embed", 0]:
        message = refused("20 of the 30 pictures cannot be read; --skip-bad", "bad", "sound", *options)
        assert all(f"bad/{k}.jpg: not a sound JPEG" in message for k in range(20))


def reduction():
    photo = COLOUR.resize((1400, 1000), Image.BICUBIC)
    photo.save("large.jpg", exif=exif(6))
    expected = ImageOps.exif_transpose(Image.open("large.jpg"))
    assert_allclose(pixels("large.jpg", "--resize", "50x70"), expected.resize((50, 70), Image.BILINEAR), atol=6)
    stored = Path("large.jpg").read_bytes()
    note = f"{zlib.crc32(stored):08x} {len(stored)} 1000x1400x3 uint8 {os.path.realpath('large.jpg')}"
    records = pack("large.jpg")
    assert records["file"] == records["image"] == [note]
    assert_array_equal(pixels("large.jpg", "--embed", 5000000), expected)


def likeness():
    COLOUR.save("colour.png")
    COLOUR.convert("L").save("grey.png")
    Image.fromarray(np.uint16(COLOUR.convert("L")) * 257).save("deep.png")
    grey = np.array(COLOUR.convert("L"))
    pack("colour.png")
    os.rename("out.seep", "colour.seep")
    assert_array_equal(pixels("deep.png", "--like", "colour.seep"), np.dstack([grey] * 3))
    pack("grey.png")
    os.rename("out.seep", "grey.seep")
    assert_allclose(pixels("colour.png", "--like", "grey.seep"), grey, atol=1)


def run_checks(checks):
    for check in checks:
        os.mkdir(check.__name__)
        os.chdir(check.__name__)
        try:
            check()
            Path(f"../{check.__name__}.passed").touch()
        except Exception:
            Path(f"../{check.__name__}.failed").write_text(traceback.format_exc())
        os.chdir("..")


if __name__ == "__main__":
    run_checks([orientation, alpha, formats, damage, reduction, likeness])
