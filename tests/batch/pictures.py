"""Writes and reads pictures of every format, with libraries and tools that are not GIMP."""

import ctypes
import ctypes.util
import json
import re
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

HEIGHT, WIDTH = 24, 40
ORIENTATION = 0x112
EXR_RGB, EXR_RGBA, EXR_Y, EXR_YA, EXR_LUMINANCE_CHROMA = 0x07, 0x0F, 0x10, 0x18, 0x30
OPEN_EXR = ctypes.CDLL(ctypes.util.find_library("OpenEXR"))
for maker in OPEN_EXR.ImfNewHeader, OPEN_EXR.ImfOpenOutputFile, OPEN_EXR.ImfOpenInputFile:
    maker.restype = ctypes.c_void_p
OPEN_EXR.ImfInputHeader.restype = ctypes.c_void_p


def tool(*words):
    return subprocess.run([str(word) for word in words], capture_output=True, check=True).stdout


IS_GIMP_3_0 = b"version 3.0." in tool("gimp-console", "--version")


def scene(channels=3):
    """From 0 to 1. Smooth, so that lossy formats keep it, and unlike any of its flips."""
    y, x = np.mgrid[0 : 1 : HEIGHT * 1j, 0 : 1 : WIDTH * 1j]
    red, green, blue = 0.2 + 0.6 * x, 0.75 - 0.5 * y, 0.3 + 0.4 * x * y
    grey, alpha = 0.1 + 0.55 * x + 0.3 * y, 0.3 + 0.7 * y
    return np.dstack(
        [[grey], [grey, alpha], [red, green, blue], [red, green, blue, alpha]][channels - 1]
    )


def whole(values, bits=8):
    return np.round(values * (2**bits - 1)).astype(np.uint8 if bits <= 8 else np.uint16)


def rounded(values, bits=8):
    return whole(values, bits) / (2**bits - 1)


def to_light(values):
    return np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def from_light(light):
    return np.where(light < 0.0031308, light * 12.92, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)


def pillow(values):
    return Image.fromarray(whole(values).squeeze())


def write_deep(name, values, *options):
    """With 16 bits, by ImageMagick."""
    write_tiff("deep.tmp", whole(values, 16))
    tool("magick", "tif:deep.tmp", "-strip", *options, name)
    Path("deep.tmp").unlink()


def write_tiff(name, samples, **options):
    channels = samples.shape[2]
    options.setdefault("photometric", "rgb" if channels > 2 else "minisblack")
    if channels in (2, 4) and options["photometric"] != "separated":
        options.setdefault("extrasamples", ["unassalpha"])
    tifffile.imwrite(name, samples.squeeze(), **options)


def chunks_of(name):
    data, chunks, at = Path(name).read_bytes(), [], 8
    while at < len(data):
        size = int.from_bytes(data[at : at + 4])
        chunks.append((data[at + 4 : at + 8].decode(), data[at + 8 : at + 8 + size]))
        at += size + 12
    return chunks


def add_chunk(name, kind, body):
    """After the header. Pillow writes only the kinds that it knows."""
    data, tagged = Path(name).read_bytes(), kind.encode() + body
    chunk = struct.pack(">I", len(body)) + tagged + struct.pack(">I", zlib.crc32(tagged))
    Path(name).write_bytes(data[:33] + chunk + data[33:])


def write_exr(name, values, channels):
    halves = np.ones((HEIGHT, WIDTH, 4), np.float16)
    halves[..., : max(values.shape[2], 3)] = values
    header = ctypes.c_void_p(OPEN_EXR.ImfNewHeader())
    OPEN_EXR.ImfHeaderSetDisplayWindow(header, 0, 0, WIDTH - 1, HEIGHT - 1)
    OPEN_EXR.ImfHeaderSetDataWindow(header, 0, 0, WIDTH - 1, HEIGHT - 1)
    file = ctypes.c_void_p(OPEN_EXR.ImfOpenOutputFile(name.encode(), header, channels))
    steps = ctypes.c_size_t(1), ctypes.c_size_t(WIDTH)
    OPEN_EXR.ImfOutputSetFrameBuffer(file, ctypes.c_void_p(halves.ctypes.data), *steps)
    assert OPEN_EXR.ImfOutputWritePixels(file, HEIGHT) and OPEN_EXR.ImfCloseOutputFile(file)


def read_exr(name):
    file = ctypes.c_void_p(OPEN_EXR.ImfOpenInputFile(name.encode()))
    box = [ctypes.c_int() for _ in range(4)]
    OPEN_EXR.ImfHeaderDataWindow(
        ctypes.c_void_p(OPEN_EXR.ImfInputHeader(file)), *map(ctypes.byref, box)
    )
    halves = np.zeros((box[3].value + 1, box[2].value + 1, 4), np.float16)
    steps = ctypes.c_size_t(1), ctypes.c_size_t(halves.shape[1])
    OPEN_EXR.ImfInputSetFrameBuffer(file, ctypes.c_void_p(halves.ctypes.data), *steps)
    assert OPEN_EXR.ImfInputReadPixels(file, 0, box[3].value)
    kept = {EXR_Y: [0], EXR_YA: [0, 3], EXR_RGBA: [0, 1, 2, 3]}.get(
        OPEN_EXR.ImfInputChannels(file), [0, 1, 2]
    )
    OPEN_EXR.ImfCloseInputFile(file)
    return halves[..., kept].astype(float)


def primaries_in(name):
    """An OpenEXR's red, green, blue and white, as x and y."""
    header = tool("exrheader", name).decode()
    return np.array(re.findall(r"(?:red|green|blue|white) +\((\S+) (\S+)\)", header), float)


def read_pam(data):
    header, _, body = data.partition(b"ENDHDR\n")
    fields = dict(line.split(None, 1) for line in header.splitlines()[1:] if line[:1] != b"#")
    height, width, top = (int(fields[key]) for key in (b"HEIGHT", b"WIDTH", b"MAXVAL"))
    return np.frombuffer(body, ">u2" if top > 255 else "u1").reshape(height, width, -1) / top


def read_pfm(name):
    _, size, _, body = Path(name).read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(body, "<f4").reshape(height, width, -1)[::-1]


def read(name):
    """The stored numbers, where 1 is white: rows, columns and channels."""
    extension = Path(name).suffix
    if extension in (".exr", ".pfm"):
        return (read_exr if extension == ".exr" else read_pfm)(name)
    if extension == ".tif":
        samples = np.atleast_3d(tifffile.imread(name))
        return samples / (1 if samples.dtype.kind == "f" else np.iinfo(samples.dtype).max)
    if extension == ".jxl":
        return read_pam(tool("djxl", name, "-", "--output_format", "pam"))
    if extension in (".avif", ".heic", ".pam", ".pgm", ".png", ".pnm", ".ppm", ".psd"):
        part = int(extension == ".psd")  # the layer; the merged picture is laid on white
        return read_pam(tool("magick", f"{name}[{part}]", "-set", "colorspace", "sRGB", "pam:-"))
    with Image.open(name) as picture:
        plain = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        return np.atleast_3d(np.asarray(plain if picture.mode == "P" else picture)) / 255


def tags_in(folder):
    """By file, then by exiftool's group and name; numbers are not put into words."""
    listing = json.loads(
        tool(
            "exiftool",
            "-j",
            "-n",
            "-a",
            "-G0",
            "-r",
            "-ext",
            "*",
            "--ext",
            "tga",
            "--ext",
            "pam",
            folder,
        )
    )
    return {tags["SourceFile"]: tags for tags in listing}


def oriented(orientation):
    tags = Image.Exif()
    tags[ORIENTATION] = orientation
    return tags


def shown(stored, orientation):
    """As Exif defines it."""
    turned = stored.swapaxes(0, 1) if orientation > 4 else stored
    rows, columns = [(1, 1), (1, -1), (-1, -1), (-1, 1)][(orientation - 1) % 4]
    return turned[::rows, ::columns]


def wide_profile():
    """An ICC profile with Adobe RGB's numbers, which Pillow cannot make."""

    def xyz(*numbers):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(n * 65536) for n in numbers))

    curve, white = b"curv\0\0\0\0" + struct.pack(">IH2x", 1, 563), xyz(0.9642, 1, 0.8249)
    tags = {
        b"rXYZ": xyz(0.6097, 0.3111, 0.0195),
        b"gXYZ": xyz(0.2053, 0.6257, 0.0609),
        b"wtpt": white,
    }
    tags |= {b"bXYZ": xyz(0.1492, 0.0632, 0.7446), b"rTRC": curve, b"gTRC": curve, b"bTRC": curve}
    tags[b"desc"] = b"desc\0\0\0\0" + struct.pack(">I", 5) + b"Wide\0" + bytes(79)
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    header = struct.pack(">I4xI", 128 + len(table + body), 0x02100000) + b"mntrRGB XYZ "
    return (header + bytes(12) + b"acsp" + bytes(28) + white[8:]).ljust(128, b"\0") + table + body
