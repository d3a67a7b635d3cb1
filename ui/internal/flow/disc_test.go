package flow

import (
	"os"
	"path/filepath"
	"testing"

	"texsmith/codec/game/synth/isogen"
	"texsmith/internal/testkit"
)

func TestADropOnADiscOffersToExtractIt(t *testing.T) {
	place := t.TempDir()
	testkit.WriteFile(t, filepath.Join(place, "Shred.iso"), isogen.Image(os.DirFS(testkit.Sample("shred")), isogen.Options{Joliet: true}))
	b := newUnscanned(t, filepath.Join(place, "Shred.iso"))
	b.must(b.game.Scan(t.Context()))
	extract := func() {
		b.Import(b.texture(ramp), whole, b.picture(64, 32, red))
		b.sees("Extract the disc to edit it?")
		b.answers <- place
		b.enter()
	}
	extract()
	equal(t, "what is opened", b.opened, [2]string{filepath.Join(place, "Shred"), ramp})
	b.seesNoDialog()
	extract()
	b.sees("Nothing was extracted", "is there already")
}
