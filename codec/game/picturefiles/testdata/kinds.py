"""Saves one picture in every kind of file that Pillow writes, into the folder that is named."""
import os, sys
from PIL import Image, PngImagePlugin

os.chdir(sys.argv[1])
width, height = 13, 6  # so that rows need padding
rgba = Image.new("RGBA", (width, height))
rgba.putdata([(x // 3 * 60, y * 50, 200 - x // 3 * 40, min(x * 85, 255)) for y in range(height) for x in range(width)])
rgb, grey = rgba.convert("RGB"), rgba.convert("L")
modes = {"rgba": rgba, "rgb": rgb, "grey": grey, "palette": rgb.quantize(40)}
two_tones, sixteen = grey.convert("1"), rgb.quantize(16)

for name, image in modes.items():
    image.save(name + ".png")
    image.save(name + ".bmp")
    for rle in (False, True):
        for origin, orientation in (("bottom", -1), ("top", 1)):
            image.save(f"{name}-{origin}{'-rle' * rle}.tga", rle=rle, orientation=orientation, id_section=b"an id")
rgba.convert("LA").save("grey-alpha.png")
rgba.convert("LA").save("grey-alpha.tga", id_section=b"an id")
two_tones.save("1-bit.png")
two_tones.save("1-bit.bmp")
sixteen.save("4-bit.png", bits=4)
rgba.quantize(40).save("palette-alpha.png")
rgb.save("keyed.png", transparency=rgb.getpixel((0, 0)))
notes = PngImagePlugin.PngInfo()
notes.add_text("Author", "a modder")
rgb.save("noted.png", pnginfo=notes, dpi=(300, 300))
rgb.save("rgb.jpg")
grey.save("grey.jpg")
rgb.save("progressive.jpg", progressive=True)
rgb.save("rgb.dds")
rgba.save("rgba.dds")

os.mkdir("shown")
rgba.save("shown/a.tif")
rgba.save("shown/a.webp", lossless=True, exact=True)
rgba.save("shown/animated.png", save_all=True, append_images=[rgba.rotate(180)])
