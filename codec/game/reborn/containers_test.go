package reborn

import (
	"archive/zip"
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
	"texsmith/codec/internal/gametest"
)

func TestUnscramblingByHand(t *testing.T) {
	// Zeros show the keys. Byte 15 is the top of A[11], 0x99, so the second key starts at 0x19 % 17 = 8.
	stored := with(make([]byte, 22), 0, 0xE0) // these three bits wrap around to the last byte
	want := []byte{}
	for _, word := range []uint32{0x83C99BC1, 0x8564C434, 0xDE0EFA36, 0x9968E7FB, 0x36343271 ^ 0xE2E3DBA8} {
		want = le.AppendUint32(want, word)
	}
	require.Equal(t, append(want, 0, 7), bytesOf(t, nodeOf("x.DAT", stored).Child(0).Data))
}

func TestScramblingRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sizes := []int{scramblePiece - 1, scramblePiece, scramblePiece + 1, 2*scramblePiece + 6}
	for size := 16; size < 90; size++ {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		plain, other := randomBytes(random, size), randomBytes(random, 16+random.IntN(size))
		n := nodeOf("x.dat", gen.Scramble(plain))
		child := n.Child(0).Data
		require.Equal(t, plain, bytesOf(t, child))
		for range 20 {
			start := random.IntN(size)
			end := start + random.IntN(size-start+1)
			require.True(t, bytes.Equal(plain[start:end], bytesOf(t, span(child, int64(start), int64(end)))))
		}
		got, err := rebuilt(n, 0, other)
		require.NoError(t, err)
		require.Equal(t, gen.Scramble(other), got)
	}
	_, err := rebuilt(nodeOf("x.dat", make([]byte, 16)), 0, make([]byte, 15))
	require.ErrorContains(t, err, "at least 16 bytes")
}

// wrappers put a child among neighbours. The exact ones must be rebuilt to the generator's very bytes.
var wrappers = []struct {
	exact bool
	wrap  func(child []byte) []byte
}{
	{true, func(child []byte) []byte { return gen.Pakd(child) }},
	{true, func(child []byte) []byte { return gen.Pakd([]byte("table"), nil, child, icon("next")) }},
	{true, func(child []byte) []byte {
		return gen.ARC(gen.Body{Name: "a", Data: child}, gen.Body{Name: "b", Data: icon("next")})
	}},
	{true, func(child []byte) []byte {
		return gen.ARC(gen.Body{Name: "a", Data: []byte("x")}, gen.Body{Name: "b", Data: child})
	}},
	{true, func(child []byte) []byte { return gen.Ashg(child, 0, 7) }},
	{false, func(child []byte) []byte { return gen.Ashg(child, 2, 7) }},
	{false, func(child []byte) []byte { return gen.Ashg(child, 2, 12) }},
	{false, gen.MLZ0},
	{false, func(child []byte) []byte { return gen.Zip("inner", child) }},
}

func TestLayersNestInAnyOrder(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 2))
	texture := func() gen.Texture {
		format := []byte{gen.RGBA, gen.BC1, gen.BC7}[random.IntN(3)]
		return gen.Texture{Name: "wanted", Width: 4 + 4*random.IntN(9), Height: 4 + 4*random.IntN(9), Format: format, ExtraMips: random.IntN(3), Seed: random.Uint64()}
	}
	for i := range 300 {
		before, after, exact := texture().BTX(), texture().BTX(), true
		loose := folderOf("new.btx", after)
		s := loose.Load(t, loose.Texture(t, "wanted")[0])
		wantLeaf := after
		for range 1 + random.IntN(4) {
			w := wrappers[random.IntN(len(wrappers))]
			before, after, exact = w.wrap(before), w.wrap(after), exact && w.exact
		}
		f := folderOf("x.dat", gen.Scramble(before))
		f.Exercise(t, "x.dat")
		copies := f.Texture(t, "wanted")
		edited := f.Replace(t, copies, s)
		require.Equal(t, wantLeaf, edited.Leaf(t, "x.dat", copies[0].Path), "case %d", i)
		require.Empty(t, edited.Audit(t), "case %d", i)
		if exact {
			require.Equal(t, gen.Scramble(after), edited.Bytes("x.dat"), "case %d", i)
		}
	}
}

func TestPakdPadding(t *testing.T) {
	odd := gen.Texture{Name: "odd", Width: 4, Height: 4, Format: gen.BC1}.BTX() // 72 bytes
	n := nodeOf("x.pakd", gen.Pakd(icon("even"), odd, []byte("unknown"), nil))
	require.Equal(t, []archive.Entry{{Size: 320}, {Size: 72}, {Size: 16}, {Size: 16}}, n.Entries())

	got, err := rebuilt(n, 1, icon("even"))
	require.NoError(t, err)
	require.Equal(t, []int64{32, 368, 704, 720, 736}, nodeOf("x.pakd", got).Container.(*pakd).offsets)
	_, err = rebuilt(n, 2, []byte("of another length"))
	require.ErrorContains(t, err, "17 bytes of unknown layout")

	withTrailer := append(gen.Pakd(odd), make([]byte, 16)...)
	got, err = rebuilt(nodeOf("x.pakd", withTrailer), 0, icon("even"))
	require.NoError(t, err)
	require.Equal(t, append(gen.Pakd(icon("even")), make([]byte, 16)...), got)
}

func foreignZip(t *testing.T, method uint16, members ...string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range members {
		member, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Unix(1e9, 0).UTC()})
		require.NoError(t, err)
		_, _ = member.Write(icon(name))
	}
	require.NoError(t, w.SetComment("saved by another tool"))
	require.NoError(t, w.Close())
	return out.Bytes()
}

func TestForeignZipIsReadAndWrittenPlain(t *testing.T) {
	for _, method := range []uint16{zip.Deflate, zip.Store} {
		for _, members := range [][]string{{"a"}, {"b", "a"}} {
			f := folderOf("x.dat", gen.Scramble(foreignZip(t, method, members...)))
			f.Exercise(t, "x.dat")
			require.NotEmpty(t, f.Audit(t))
			copies := f.Texture(t, "a")
			s := gametest.Noise(t, copies[0].Desc, 1)
			edited := f.Replace(t, copies, s)
			require.True(t, s.Equal(edited.Load(t, copies[0])))

			plain := edited.Leaf(t, "x.dat", archive.Path{0})
			r, err := zip.NewReader(bytes.NewReader(plain), int64(len(plain)))
			require.NoError(t, err)
			require.Len(t, r.File, len(members))
			require.Equal(t, []byte{20, 0, 0, 0, byte(method), 0}, plain[4:10])
			require.Equal(t, uint16(0x0800), r.File[0].Flags)
			require.Empty(t, r.File[0].Extra)
		}
	}
	copies, findings := folderOf("backup.zip", foreignZip(t, zip.Store, "a", "b")).Scan(t)
	require.Empty(t, copies)
	require.Empty(t, findings)
}

func TestStockZipKeepsItsHeaders(t *testing.T) {
	got, err := rebuilt(nodeOf("x.pack", gen.Zip("näme", icon("a"))), 0, icon("other name"))
	require.NoError(t, err)
	want := gen.Zip("näme", icon("other name"))
	for _, data := range [][]byte{got, want} { // blank what depends on the compressor
		clear(data[18:22])
		clear(data[len(data)-22-51+20:][:4])
		clear(data[len(data)-6:])
	}
	require.Equal(t, want[:35], got[:35])
	require.Equal(t, want[len(want)-73:], got[len(got)-73:])
}

func TestUnreadablePartsAreNamed(t *testing.T) {
	zipped, pack := gen.Zip("p", icon("a")), gen.Pakd(icon("a"))
	central := len(zipped) - 22 - 47
	arc := gen.ARC(gen.Body{Name: "a", Data: icon("a")}) // the body is at 96
	huge := []byte{0, 0, 0, 0x70}
	for text, c := range map[string]struct {
		data     []byte
		severity game.Severity
	}{
		"ashg version 1 is":                              {gen.Ashg(icon("a"), 1, 7), game.Unsupported},
		"ARC body is marked as compressed":               {with(arc, 96+6, 1), game.Unsupported},
		"zip uses method 14":                             {with(zipped, central+10, 14), game.Unsupported},
		"zip is encrypted":                               {with(zipped, central+8, 1), game.Unsupported},
		"a: btx format 4 (R4G4B4A4) is not read":         {with(icon("a"), 0x10, 4), game.Unsupported},
		"a: btx format 99 (unnamed)":                     {with(icon("a"), 0x10, 99), game.Unsupported},
		"BMAR: a: btx format 21 (PVRTII_4)":              {gen.Opaque(gen.BMAR, with(icon("a"), 0x10, 21)), game.Unsupported},
		"a: btx tiling 1":                                {with(icon("a"), 0x11, 1), game.Unsupported},
		"a: btx version 0x104":                           {with(icon("a"), 4, 4), game.Unsupported},
		"a: cut short: the pixels of 16×16 bc7":          {icon("a")[:300], game.Damage},
		"a size of 0×16×1 has no pixels":                 {with(icon("a"), 8, 0), game.Damage},
		"past the limit of 2 GiB for one decoded":        {with(icon("a"), 8, 255, 255, 255, 255), game.Damage},
		"zip's directory":                                {zipped[:len(zipped)-9], game.Damage},
		"the CRC-32 is":                                  {with(zipped, central+16, ^zipped[central+16]), game.Damage},
		"cannot hold the stated 1879048192":              {with(zipped, central+24, huge...), game.Damage},
		"compressed bytes cannot hold the stated":        {with(gen.Ashg(icon("a"), 2, 7), 8, huge...), game.Damage},
		"does not decode to the stated 1879048192":       {with(gen.MLZ0(icon("a")), 4, huge...), game.Damage},
		"1879048192 entries are past the limit":          {with(pack, 4, huge...), game.Damage},
		"pakd's offset 1 is 1, which lies before 32":     {with(pack, 12, 1, 0), game.Damage},
		"the pakd states 368 bytes, and there are 100":   {pack[:100], game.Damage},
		"ARC body 0: cut short: 1879048192 bytes are":    {with(arc, 96, huge...), game.Damage},
		"the sprite sheet's pixels are cut short":        {body(8).Bytes()[:0x70], game.Damage},
		"the ashg states 336 bytes, and there are 20":    {gen.Ashg(icon("a"), 0, 7)[:20], game.Damage},
		"has a match that points outside its data":       {[]byte("MLZ0\x0a\x00\x00\x00\x10a\x09\x00\x50bcdef"), game.Damage},
		"containers are nested past the limit of 32":     {nested(40), game.Damage},
		"name at offset 52 does not lie between its hea": {with(icon("a"), 0x18, 0x20), game.Damage},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		copies, findings := folderOf("x.pack", c.data).Scan(t)
		runtime.ReadMemStats(&after)
		require.Empty(t, copies, text)
		requireFinding(t, findings, c.severity, text)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<28), text)
	}
}

func nested(depth int) []byte {
	if depth == 0 {
		return icon("a")
	}
	return gen.Pakd(nested(depth - 1))
}

func TestUnreadableNeighboursAreKept(t *testing.T) {
	arc := with(gen.ARC(gen.Body{Name: "packed", Data: []byte("????")}, gen.Body{Name: "a", Data: icon("a")}), 128+6, 1)
	f := folderOf("x.dat", gen.Dat(gen.Pakd(gen.Ashg(icon("b"), 1, 7), arc)))
	copies, findings := f.Scan(t)
	require.Len(t, findings, 2)
	d := copies[0].Desc
	d.Width = 64
	_, after := f.Replace(t, copies, gametest.Noise(t, d, 1)).Scan(t)
	require.Equal(t, findings, after)
}

func TestSearchingUnknownContainers(t *testing.T) {
	inner := gen.Texture{Name: "outer", Width: 64, Height: 8, Format: gen.BC7, Pixels: append(icon("pixels"), make([]byte, 192)...)}
	data := gen.Opaque("????",
		[]byte("btx\x00 by chance"), with(icon("pitch"), 0x0C, 65), with(icon("version"), 5, 2), with(icon("format"), 0x10, 77),
		icon("first"), gen.Ashg(icon("wrapped"), 0, 7), inner.BTX())
	// One magic straddles two windows of the search, and the last texture is cut.
	data = slices.Concat(data, make([]byte, searchWindow-2-len(data)), icon("far"), icon("cut")[:200])
	n := nodeOf("x.fnt", data)
	require.Equal(t, "font", n.Container.Kind())
	copies, findings := folderOf("x.fnt", data).Scan(t)
	require.Empty(t, findings)
	require.Equal(t, []string{"first", "outer", "far"}, names(copies))
	_, err := rebuilt(n, 0, inner.BTX())
	require.ErrorContains(t, err, "must stay 320 bytes, not 576")

	lookalike := slices.Concat(body(8).Bytes()[:0x20], make([]byte, 32), icon("a"))
	copies, findings = folderOf("x.pack", lookalike).Scan(t)
	require.Empty(t, findings)
	require.Equal(t, []string{"a"}, names(copies))
}
