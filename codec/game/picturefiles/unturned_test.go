package picturefiles_test

import (
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game/picturefiles"
	"texsmith/codec/internal/gametest"
	"texsmith/internal/testkit"
)

func TestExifAndAnimationChangeNothingInAGame(t *testing.T) {
	dir := t.TempDir()
	testkit.Run(t, nil, testkit.Pillow(t), "-c", `
import os, sys
from PIL import Image
os.chdir(sys.argv[1])
image, exif = Image.frombytes("RGB", (6, 4), bytes(range(72))), Image.Exif()
exif[274] = 6
others = [image.rotate(180), image.rotate(30)]
image.save("plain.png")
image.save("turned.png", exif=exif)
image.quantize(32).save("indexed.png", exif=exif)
image.save("turned.webp", exif=exif, lossless=True)
image.save("animated.webp", lossless=True, save_all=True, append_images=others)
image.save("animated.png", save_all=True, default_image=True, append_images=others)`, dir)
	f := gametest.Open(t, picturefiles.Game{}, dir)
	want := top(f.Load(t, f.Texture(t, "plain.png")[0])).Pix
	for _, name := range []string{"turned.png", "indexed.png", "turned.webp", "animated.webp", "animated.png"} {
		c := f.Texture(t, name)[0]
		s := f.Load(t, c)
		wantPixels(t, name, top(s).Pix, want, 0)
		if s.Desc != c.Desc || s.Width != 6 {
			t.Errorf("%s is listed as %s, and loads as %s", name, c.Desc, s.Desc)
		}
		if f.Limits(t, f.Texture(t, name)).ReadOnly != "" {
			continue
		}
		if after := rewrite(t, name, f.Bytes(name), turned(s)); !after.held.Equal(turned(s)) || after.warnings != nil {
			t.Errorf("%s comes back changed, with %q", name, after.warnings)
		}
	}
}

func TestWorkingFilesAreNoTextures(t *testing.T) {
	psd := testkit.ReadFile(t, testkit.Project("cmd", "texsmith", "testdata", "cases", "psd-grey", "in.psd"))
	hdr := []byte("#?RADIANCE\n\n-Y 1 +X 1\nabcd")
	files := map[string][]byte{"a.psd": psd, "b.hdr": hdr, "no extension": psd, "a.png": ownFiles(t)["a.png"]}
	files["all.zip"] = zipped(files, 8)
	files["renamed.png"] = psd
	copies, findings := folder(files).Scan(t)
	if !slices.Equal(names(copies), []string{"a.png", "a.png"}) || len(findings) != 1 ||
		!strings.Contains(findings[0].Text, "this is a PSD") {
		t.Errorf("got %q and %v", names(copies), findings)
	}
}
