"""Compares a game's exports with what Pillow reads in its zips: like_pillow.py GAME EXPORTS < list.json"""
import collections, functools, io, json, os, sys, zipfile
import numpy
from PIL import Image

game, exports = sys.argv[1:]
root = game if os.path.isdir(game) else os.path.dirname(game)
opened = functools.cache(lambda name: zipfile.ZipFile(os.path.join(root, name)))
pixels = lambda image: numpy.asarray(image.convert("RGBA"), dtype=numpy.int16)
counts, worst = collections.Counter(), collections.Counter()

for texture in json.load(sys.stdin):
    ours = pixels(Image.open(os.path.join(exports, texture["id"] + ".png")))
    for copy in texture["copies"]:
        archive = opened(copy["file"])
        theirs = Image.open(io.BytesIO(archive.read(archive.infolist()[int(copy["place"])])))
        difference = int(abs(ours - pixels(theirs)).max())
        assert difference <= (4 if theirs.format == "JPEG" else 0), (texture["id"], difference)
        counts[theirs.format] += 1
        worst[theirs.format] = max(worst[theirs.format], difference)

assert counts
print("; ".join(f"{count} {kind}, at most {worst[kind]} apart" for kind, count in sorted(counts.items())))
