"""Odd files of each format come out right in their own, or are refused, or get their warning."""

import re
import struct
from pathlib import Path

import numpy as np
import tifffile
from command import names_in, noise
from conversions import LOSSY, ConversionTest
from pictures import (
    EXR_LUMINANCE_CHROMA,
    EXR_RGB,
    EXR_RGBA,
    EXR_Y,
    HEIGHT,
    IS_GIMP_3_0,
    ORIENTATION,
    WIDTH,
    add_chunk,
    chunks_of,
    from_light,
    oriented,
    pillow,
    primaries_in,
    read,
    rounded,
    scene,
    shown,
    tags_in,
    tool,
    whole,
    wide_profile,
    write_deep,
    write_exr,
    write_tiff,
)
from PIL import Image, PngImagePlugin

PIXEL_SCALE = 33550
GAIN_MAP_XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Label="Keeper"
 xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0"
 xmlns:Container="http://ns.google.com/photos/1.0/container/"
 xmlns:Item="http://ns.google.com/photos/1.0/container/item/">
<Container:Directory><rdf:Seq><rdf:li rdf:parseType="Resource">
<Container:Item Item:Semantic="GainMap" Item:Mime="image/jpeg"/></rdf:li></rdf:Seq>
</Container:Directory></rdf:Description></rdf:RDF></x:xmpmeta>"""


def cut(name, share=0.7):
    data = Path(name).read_bytes()
    Path(name).write_bytes(data[: int(share * len(data))])


class OddInputs(ConversionTest):
    def test_png(self):
        colour, frames = pillow(scene()), [pillow(scene()[::-1])]
        texts = PngImagePlugin.PngInfo()
        texts.add_text("Copyright", "© Ansel")
        texts.add_text("Description", "Dunes " * 99, zip=True)
        texts.add_itxt("Title", "砂丘", "ja")
        texts.add_text("Comment", "Hi")
        colour.save("text.png", pnginfo=texts, dpi=(300, 150), exif=oriented(6))
        colour.quantize(16).save("palette.png", transparency=bytes(range(15, 256, 16)))
        colour.save("key.png", transparency=colour.getpixel((0, 0)))
        pillow(scene(2)).save("grey-alpha.png")
        pillow(scene(1)).convert("1").save("bilevel.png")
        write_deep("deep.png", scene(4), "-interlace", "PNG")
        chunks = {
            "offset.png": ("oFFs", struct.pack(">iiB", 500, -70, 0)),
            "pq.png": ("cICP", bytes([9, 16, 0, 1])),
            "p3.png": ("cICP", bytes([12, 13, 0, 1])),
            "gamma.png": ("gAMA", struct.pack(">I", 55_000)),
            "private.png": ("npTc", b"nine-patch"),
        }
        for name, chunk in chunks.items():
            colour.save(name)
            add_chunk(name, *chunk)
        colour.save("adobe.png")
        add_chunk("adobe.png", "gAMA", struct.pack(">I", 45_471))
        add_chunk(
            "adobe.png",
            "cHRM",
            struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000),
        )
        good = names_in(".")
        colour.save("frames.png", save_all=True, append_images=frames)
        damaged = bytearray(Path("offset.png").read_bytes())
        damaged[-30] ^= 1
        Path("damaged.png").write_bytes(damaged)

        said = self.convert(".", status=1)
        self.assert_said(said, {"frames.png": "an animation", "damaged.png": "damaged: IDAT"})
        self.assertEqual(names_in("out"), good)
        pixel_chunks = {"IHDR", "IDAT", "PLTE", "tRNS", "tIME", "eXIf", "orNT"}
        self.assert_picture("out/deep.png", read("deep.png"))
        for name in good:
            with Image.open(name) as before, Image.open(f"out/{name}") as after:
                pair = [np.asarray(picture.convert("RGBA")) / 255 for picture in (before, after)]
            # A filter shows no colour where alpha is 0.
            self.assert_close(*(colours * colours[..., 3:] for colours in pair), 0)
            kept = [
                sorted(c for c in chunks_of(f) if c[0] not in pixel_chunks)
                for f in (name, f"out/{name}")
            ]
            self.assertEqual(*kept, name)
        self.assertIn("eXIf", dict(chunks_of("out/text.png")))
        with Image.open("out/text.png") as picture:
            self.assertEqual(picture.getexif()[ORIENTATION], 6)

        said = self.convert(
            "--format",
            "tif",
            "text.png",
            "offset.png",
            "pq.png",
            "p3.png",
            "adobe.png",
            "private.png",
            status=1,
        )
        self.assert_said(
            said,
            {
                "offset.png": "warning: .*offset",
                "private.png": "chunk npTc",
                "pq.png": r"^GIMP cannot.*HDR \(PQ\)",
            },
        )
        tags = tags_in("out")
        text = tags["out/text.tif"]
        self.assertEqual(
            [
                text[key]
                for key in ("EXIF:Copyright", "XMP:Title", "EXIF:UserComment", "EXIF:YResolution")
            ],
            ["© Ansel", "砂丘", "Hi", 150],
        )
        self.assertAlmostEqual(
            float(tags["out/p3.tif"]["ICC_Profile:RedMatrixColumn"].split()[0]), 0.515, 2
        )
        self.assert_picture("out/p3.tif", rounded(scene()))
        self.assertAlmostEqual(
            float(tags["out/adobe.tif"]["ICC_Profile:RedMatrixColumn"].split()[0]), 0.61, 2
        )
        self.assertEqual(tags["out/adobe.tif"]["EXIF:XResolution"], 72)

    def test_tiff(self):
        deep, grey = whole(scene(), 16), whole(scene(1), 16)
        alpha = scene(4)[..., 3:]
        associated = whole(np.dstack([scene() * alpha, alpha]), 16)
        write_tiff("white-is-zero.tif", ~grey, photometric="miniswhite")
        write_tiff("white-is-zero-8.tif", ~whole(scene(1)), photometric="miniswhite")
        write_tiff("associated.tif", associated, extrasamples=["assocalpha"])
        write_tiff("deflated.tif", deep, compression="zlib", tile=(16, 16), byteorder=">")
        write_tiff("big.tif", deep, bigtiff=True)
        write_tiff("floats.tif", (scene() * 900 - 400).astype(np.float32), compression="zlib")
        tifffile.imwrite(
            "planar.tif", deep.transpose(2, 0, 1), photometric="rgb", planarconfig="separate"
        )
        with tifffile.TiffWriter("overview.tif") as writer:
            for step in 1, 2, 4:
                writer.write(deep[::step, ::step], subfiletype=int(step > 1), metadata=None)
        bilevel = pillow(scene(1)).convert("1")
        bilevel.save("fax.tif", compression="group4")
        pillow(scene()).save("lzw.tif", compression="tiff_lzw")
        pillow(scene()).convert("CMYK").save("cmyk.tif")
        write_tiff("signed.tif", np.full((8, 8, 1), -400, np.int16))
        write_tiff("band.tif", whole(scene(4)), extrasamples=["unspecified"])
        write_tiff("lab.tif", whole(scene()), photometric="cielab")
        write_tiff("ragged.tif", ~whole(scene(1)), photometric="miniswhite", tile=(16, 16))
        write_deep("twelve.tif", scene(), "-depth", "12")
        tifffile.imwrite("stack.tif", np.stack([grey[..., 0]] * 3), imagej=True, truncate=True)
        write_tiff("geo.tif", grey, extratags=[(PIXEL_SCALE, "d", 3, (30, 30, 0))])
        write_tiff("short.tif", deep)
        cut("short.tif")
        bilevel.save("pages.tif", save_all=True, append_images=[pillow(scene())])

        self.assert_said(
            self.convert(".", status=1),
            {
                "cmyk.tif": "warning: .*CMYK",
                "signed.tif": "cannot read .*signed",
                "band.tif": "cannot read .*not alpha",
                "lab.tif": "cannot read .*Lab",
                "ragged.tif": "cannot read .*tiled",
                "twelve.tif": "cannot read .*bits",
                "short.tif": "cut short",
                "pages.tif": "2 frames or pages",
                "stack.tif": "3 frames or pages",
            },
        )
        for name in "deflated", "big", "planar", "overview":
            self.assert_picture(f"out/{name}.tif", deep / 65535)
        self.assert_picture("out/white-is-zero.tif", grey / 65535)
        self.assert_picture("out/white-is-zero-8.tif", rounded(scene(1)))
        self.assert_picture("out/associated.tif", associated / 65535, 2 / 65535)
        self.assert_picture("out/floats.tif", read("floats.tif"))
        self.assert_picture("out/fax.tif", np.atleast_3d(bilevel).astype(float))
        self.assert_picture("out/cmyk.tif", scene(), 2 / 255)
        with tifffile.TiffFile("out/geo.tif") as tiff:
            self.assertEqual(tiff.pages[0].tags.valueof(PIXEL_SCALE), (30, 30, 0))
        compressions = {"lzw": 5, "deflated": 8, "fax": 8, "planar": 1, "overview": 1}
        for name, compression in compressions.items():
            with tifffile.TiffFile(f"out/{name}.tif") as tiff:
                self.assertEqual([page.compression for page in tiff.pages], [compression], name)

    def test_every_orientation(self):
        for orientation in range(1, 9):
            write_tiff(
                f"{orientation}.tif", whole(scene()), extratags=[(ORIENTATION, "H", 1, orientation)]
            )
        for orientation in 2, 6, 7:
            turned = {"tiffinfo": {ORIENTATION: orientation}, "compression": "jpeg", "quality": 98}
            pillow(scene()).convert("YCbCr").save(f"{orientation}-ycbcr.tif", **turned)
        shift = 'convolve kernel="1 0 0" border=wrap'
        stored = np.roll(rounded(scene()), 1, axis=1)
        self.assertEqual(self.convert(".", recipe=shift), {})
        self.assertEqual(self.convert("--format", "bmp", ".", recipe=shift, folder="bmp"), {})
        for name in names_in("out"):
            orientation, tolerance = int(name[0]), LOSSY if "ycbcr" in name else 1e-6
            self.assert_picture(f"out/{name}", stored, tolerance)
            with tifffile.TiffFile(f"out/{name}") as tiff:
                self.assertEqual(tiff.pages[0].tags.valueof(ORIENTATION, 1), orientation)
            self.assert_picture(f"bmp/{name[:-3]}bmp", shown(stored, orientation), tolerance)

    def test_jpeg(self):
        colour = pillow(scene())
        colour.save("fine.jpg", quality=97, subsampling=0, progressive=True)
        colour.save("own-tables.jpg", qtables=[[3] * 64, [5] * 64])
        colour.save("other-name.jfif")
        pillow(scene(1)).save("GREY.JPG")
        pillow(scene(1)).save("unfit.jpg", icc_profile=wide_profile())
        colour.save("no-extension", "JPEG")
        colour.save("really-png.jpg", "PNG")
        colour.convert("CMYK").save("cmyk.jpg")
        colour.save("stereo.jpg", "MPO", save_all=True, append_images=[colour])
        colour.save("gain-map.jpg", xmp=GAIN_MAP_XMP)
        colour.save("listed.jpg", xmp=re.sub(rb" xmlns:hdrgm.*", b"", GAIN_MAP_XMP))
        colour.save("appended.jpg")
        for name in "gain-map.jpg", "listed.jpg", "appended.jpg":
            with open(name, "ab") as file:
                file.write(Path("fine.jpg").read_bytes())
        colour.save("camera.jpg", comment="Hi")
        tool(
            *[
                "exiftool",
                "-overwrite_original",
                "-ThumbnailImage<=fine.jpg",
                "-XMP:ThumbnailImage<=fine.jpg",
            ],
            *["-ExifImageWidth=4000", "-XMP:ExifImageHeight=3000", "-ImageDescription=Dunes"],
            *["-UserComment=Mine", "-XPTitle=Sand", "-IPTC:Keywords=a", "-IPTC:Keywords=b"],
            *[
                "-XMP:Description=Wind",
                "-XMP:Description-de=Böe",
                "-GPSLatitude=12.5",
                "camera.jpg",
            ],
        )

        said = self.convert(".", "no-extension")
        self.assert_said(
            said,
            {
                "cmyk.jpg": "warning: .*CMYK",
                "stereo.jpg": "other pictures",
                "gain-map.jpg": "gain map",
                "listed.jpg": "gain map",
                "appended.jpg": "other pictures",
                "unfit.jpg": "over: the colour profile",
            },
        )
        for name in (
            "other-name.jfif",
            "no-extension",
            "really-png.jpg",
            "fine.jpg",
            "own-tables.jpg",
            "GREY.JPG",
        ):
            with Image.open(name) as before, Image.open(f"out/{name}") as after:
                self.assertEqual(after.format, "JPEG")
                self.assertEqual("progressive" in after.info, name == "fine.jpg")
                for table, steps in getattr(before, "quantization", {}).items():
                    self.assertTrue(np.all(np.array(after.quantization[table]) <= steps), name)
            self.assert_picture(f"out/{name}", read(name) if "png" not in name else scene(), LOSSY)
        self.assert_picture("out/cmyk.jpg", read("other-name.jfif"), 2 * LOSSY)
        self.assertNotRegex(
            Path("out/gain-map.jpg").read_text("latin-1"), "hdrgm|GainMap|Container"
        )
        tags = tags_in("out")
        self.assertEqual(tags["out/gain-map.jpg"]["XMP:Label"], "Keeper")
        camera = tags["out/camera.jpg"]
        expected = {
            "EXIF:ExifImageWidth": WIDTH,
            "XMP:ExifImageHeight": HEIGHT,
            "File:Comment": "Hi",
        }
        expected |= {
            "EXIF:ImageDescription": "Dunes",
            "EXIF:UserComment": "Mine",
            "EXIF:XPTitle": "Sand",
        }
        expected |= {
            "IPTC:Keywords": ["a", "b"],
            "XMP:Description": "Wind",
            "XMP:Description-de": "Böe",
        }
        expected |= {"EXIF:GPSLatitude": 12.5}
        self.assertEqual({key: camera.get(key) for key in expected}, expected)
        self.assertEqual([key for key in camera if "Thumbnail" in key], [])

    def test_exr(self):
        write_exr(
            "translucent.exr", np.broadcast_to([0.4, 0.4, 0.4, 0.5], (HEIGHT, WIDTH, 4)), EXR_RGBA
        )
        write_exr("glow.exr", np.broadcast_to([0.4, 0.4, 0.4, 0], (HEIGHT, WIDTH, 4)), EXR_RGBA)
        write_exr("bright.exr", 30 * scene(), EXR_RGB)
        write_exr("grey.exr", scene(1), EXR_Y)
        write_exr("chroma.exr", scene(), EXR_LUMINANCE_CHROMA)
        bt_2020 = ["0.708", "0.292", "0.17", "0.797", "0.131", "0.046", "0.3127", "0.329"]
        tool("exrstdattr", "-chromaticities", *bt_2020, "bright.exr", "wide.exr")
        tool("exrstdattr", "-owner", "Ansel", "bright.exr", "owned.exr")
        tool("exrmultiview", "left", "bright.exr", "right", "bright.exr", "views.exr")
        tool("exrmultipart", "-combine", "-i", "bright.exr", "grey.exr", "-o", "parts.exr")

        expected = {"glow.exr": "alpha is 0", "owned.exr": "text owner", "parts.exr": "2 parts"}
        expected |= {"views.exr": "warning: .*channel right.R"}
        expected |= {"chroma.exr": "3.0 cannot read the colour"} if IS_GIMP_3_0 else {}
        self.assert_said(self.convert(".", status=1), expected)
        for name in "translucent", "bright", "grey", "wide", "views":
            self.assert_picture(f"out/{name}.exr", read(f"{name}.exr"))
        if not IS_GIMP_3_0:
            self.assert_picture("out/chroma.exr", scene(), LOSSY)
        self.assert_close(primaries_in("out/wide.exr").ravel(), np.array(bt_2020, float), 1e-3)

        self.assert_said(
            self.convert("--format", "png", "translucent.exr"), {"translucent.exr": "floating"}
        )
        plain = np.broadcast_to([*from_light(np.full(3, 0.8)), 0.5], (HEIGHT, WIDTH, 4))
        self.assert_picture("out/translucent.png", plain, 1e-3)

    def test_lossless_stays_lossless_and_animations_are_refused(self):
        grain = Image.fromarray(noise(HEIGHT, WIDTH, 3))
        frames = {"save_all": True, "append_images": [pillow(scene())]}
        grain.save("grain.tmp.png")
        write_deep("deep.tmp.png", scene(4))
        grain.save("lossless.webp", lossless=True)
        pillow(scene()).save("lossy.webp")
        grain.quantize(256).save("still.gif", comment="Hi")
        tool("cjxl", "-d", "0", "deep.tmp.png", "deep.jxl")
        pillow(scene()).save("plain.tmp.ppm")
        tool("cjxl", "-d", "1", "plain.tmp.ppm", "lossy.jxl")
        tool("cjxl", "-d", "0", "-x", "color_space=RGB_D65_DCI_Rel_SRG", "plain.tmp.ppm", "p3.jxl")
        tool("heif-enc", "-A", "-L", "grain.tmp.png", "-o", "lossless.avif")
        tool("heif-enc", "-A", "-q", "90", "-b", "10", "deep.tmp.png", "-o", "deep.avif")
        pq = "--colour_primaries=9", "--transfer_characteristic=16"
        tool("heif-enc", "-A", *pq, "deep.tmp.png", "-o", "pq.avif")
        tool("heif-enc", "-A", "grain.tmp.png", "grain.tmp.png", "-o", "pages.avif")
        tool("avifenc", "-s", "10", "grain.tmp.png", "grain.tmp.png", "frames.avif")
        grain.save("frames.gif", **frames)
        grain.save("frames.webp", **frames)
        tool("cjxl", "frames.gif", "frames.jxl")
        shorts = "short.bmp", "short.gif", "short.tga", "short.webp", "short-runs.tga"
        for name in shorts:
            grain.save(name, rle="runs" in name)
            cut(name)
        grain.quantize(8).save("runs.tga", rle=True)
        Path("wide.tmp.icc").write_bytes(wide_profile())
        tool("magick", "plain.tmp.ppm", "-profile", "wide.tmp.icc", "wide.gif")
        for name in Path().glob("*.tmp.*"):
            name.unlink()

        expected = {f"frames.{kind}": "animation" for kind in ("avif", "jxl", "webp")}
        expected |= {"frames.gif": "2 frames", "pages.avif": "2 frames", "pq.avif": "HDR"}
        expected |= dict.fromkeys(shorts, "cut short") | {"wide.gif": "warning: .*profile"}
        self.assert_said(self.convert(".", status=1), expected)
        for name in "lossless.webp", "still.gif", "deep.jxl", "p3.jxl", "lossless.avif", "runs.tga":
            self.assert_picture(f"out/{name}", read(name))
        for name in "lossy.webp", "lossy.jxl", "deep.avif":
            self.assert_picture(f"out/{name}", read(name), LOSSY)
        tags = tags_in("out")
        self.assertEqual(tags["out/still.gif"]["File:Comment"], "Hi")
        self.assertEqual(tags["out/deep.avif"]["QuickTime:ImagePixelDepth"], "10 10 10")
        self.assertIn(b"VP8 ", Path("out/lossy.webp").read_bytes())
        self.assertIn(b"lossy, 8-bit", tool("jxlinfo", "out/lossy.jxl"))
        tool("djxl", "out/p3.jxl", "p3.png", "--icc_out=p3.icc")
        self.assertAlmostEqual(
            float(tool("exiftool", "-b", "-RedMatrixColumn", "p3.icc").split()[0]), 0.515, 2
        )
