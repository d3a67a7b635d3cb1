package quickpng

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"hash/adler32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func eachKernelSet(t *testing.T, test func(*testing.T, *rand.Rand)) {
	fastest := kernels
	defer func() { kernels = fastest }()
	for name, set := range map[string]kernelSet{"fastest": fastest, "portable": portable} {
		kernels = set
		t.Run(name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

// randomFile has any filter in each line, and its stream in IDATs of any size.
func randomFile(random *rand.Rand, colourType byte, width, height int, before ...Chunk) []byte {
	return randomFileOfDepth(random, colourType, 8, width, height, before...)
}

func randomFileOfDepth(random *rand.Rand, colourType, depth byte, width, height int, before ...Chunk) []byte {
	var stream bytes.Buffer
	w, _ := zlib.NewWriterLevel(&stream, random.IntN(2))
	for range height {
		line, spread := []byte{byte(random.IntN(filterPaeth + 1))}, 1<<random.IntN(9)
		for range width * samplesOf[colourType] * int(depth) / 8 {
			line = append(line, byte(random.IntN(spread)-spread/2))
		}
		_, _ = w.Write(line)
	}
	_ = w.Close()
	header := append(be.AppendUint32(be.AppendUint32(nil, uint32(width)), uint32(height)), depth, colourType, 0, 0, 0)
	chunks := append([]Chunk{{"IHDR", header}}, before...)
	for most := 2 << random.IntN(12); stream.Len() > 0; {
		chunks = append(chunks, Chunk{"IDAT", stream.Next(random.IntN(most))})
	}
	return fileOf(append(chunks, Chunk{Name: "IEND"}))
}

func fileOf(chunks []Chunk) []byte {
	file := []byte(Magic)
	for _, c := range chunks {
		file = c.AppendTo(file)
	}
	return file
}

// requireShows holds a picture against what image/png reads in a file.
func requireShows(t *testing.T, file []byte, got image.Image) {
	t.Helper()
	want, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	require.NotNil(t, got)
	bounds := got.Bounds()
	require.Equal(t, want.Bounds().Size(), bounds.Size())
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			if a, b := got.ColorModel().Convert(want.At(x, y)), got.At(bounds.Min.X+x, bounds.Min.Y+y); a != b {
				t.Fatalf("at %d, %d image/png has %v, and we %v", x, y, a, b)
			}
		}
	}
}

func TestDecodeAgreesWithTheStandardReader(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, random *rand.Rand) {
		for i := range 400 {
			colourType := []byte{Grey, GreyAlpha, RGB, RGBA}[i%4]
			width, height := 1+random.IntN(1<<random.IntN(8)), 1+random.IntN(40)
			file := randomFileOfDepth(random, colourType, 8<<(i/4%2), width, height, Chunk{"tEXt", []byte("Title\x00wall")})
			requireShows(t, file, Decode(file))
		}
	})
}

func TestDecodeDeclinesWhatItCannotVouchFor(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	require.Nil(t, Decode(randomFile(random, RGB, 5, 5, Chunk{"tRNS", make([]byte, 6)})))
	file := randomFile(random, RGB, 5, 5)
	for at := range file {
		require.Nil(t, Decode(file[:at]), "cut at %d", at)
		flipped := slices.Clone(file)
		flipped[at] ^= 1 << random.IntN(8)
		require.Nil(t, Decode(flipped), "flipped at %d", at)
	}
	// With good CRCs, only the checks behind them are left. What passes those has hit no pixel.
	for range 2000 {
		chunks := Chunks(slices.Clone(file))
		if data := chunks[random.IntN(len(chunks))].Data; len(data) > 0 {
			data[random.IntN(len(data))] ^= 1 << random.IntN(8)
		}
		if img := Decode(fileOf(chunks)); img != nil {
			requireShows(t, file, img)
		}
	}
}

func TestDecodeDeclinesAnUnknownFilter(t *testing.T) {
	for filter, known := range map[byte]bool{filterPaeth: true, filterPaeth + 1: false} {
		var stream bytes.Buffer
		w := zlib.NewWriter(&stream)
		_, _ = w.Write([]byte{filter, 7})
		require.NoError(t, w.Close())
		file := fileOf([]Chunk{{"IHDR", []byte{0, 0, 0, 1, 0, 0, 0, 1, 8, Grey, 0, 0, 0}}, {"IDAT", stream.Bytes()}, {Name: "IEND"}})
		require.Equal(t, known, Decode(file) != nil)
	}
}

// striped has grain and flat colour by turns, so that a large one takes both ways of compressing.
func striped(random *rand.Rand, width, height int, opaque bool) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		if img.Pix[i] = 0xFF; i>>19%2 == 0 && (!opaque || i%4 != 3) {
			img.Pix[i] = byte(random.Uint32())
		}
	}
	return img
}

func encoded(t *testing.T, img *image.NRGBA) []byte {
	var file bytes.Buffer
	require.NoError(t, Encode(&file, img))
	return file.Bytes()
}

func TestTheStandardReaderReadsWhatIsEncoded(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, random *rand.Rand) {
		sizes := []image.Point{{600, 700}, {600, 700}, {90_000, 2}, {1, 70_000}}
		for range 60 {
			sizes = append(sizes, image.Pt(1+random.IntN(40), 1+random.IntN(9)))
		}
		for i, size := range sizes {
			// A part of a larger picture, whose rows have gaps.
			img := striped(random, size.X+1, size.Y, i%2 == 0).SubImage(image.Rect(1, 0, size.X+1, size.Y)).(*image.NRGBA)
			if i%4 == 2 {
				img.SetNRGBA(1+random.IntN(size.X), random.IntN(size.Y), color.NRGBA{1, 2, 3, 254})
			}
			file := encoded(t, img)
			requireShows(t, file, img)
			require.Equal(t, img.Opaque(), Chunks(file)[0].Data[9] == RGB)
			require.True(t, bytes.Equal(file, encoded(t, img)), "an earlier picture has left a trace")
		}
	})
}

func TestWhatRepeatsStaysSmall(t *testing.T) {
	tile := striped(rand.New(rand.NewPCG(5, 6)), 16, 16, true)
	for name, at := range map[string]func(x, y int) color.NRGBA{
		"flat":  func(int, int) color.NRGBA { return color.NRGBA{9, 8, 7, 255} },
		"tiled": func(x, y int) color.NRGBA { return tile.NRGBAAt(x%16, y%16) },
	} {
		img := image.NewNRGBA(image.Rect(0, 0, 512, 512))
		for i := range 512 * 512 {
			img.SetNRGBA(i%512, i/512, at(i%512, i/512))
		}
		// Without matches a byte takes at least a bit.
		require.Less(t, len(encoded(t, img)), len(img.Pix)/50, name)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	_, closed := io.Pipe()
	require.NoError(t, closed.Close())
	require.ErrorIs(t, Encode(closed, image.NewNRGBA(image.Rect(0, 0, 2, 2))), io.ErrClosedPipe)
}

func TestAdlerAgreesWithTheStandardOne(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, random *rand.Rand) {
		for _, data := range [][]byte{bytes.Repeat([]byte{0xFF}, 40_003), striped(random, 99, 99, false).Pix} {
			cut := random.IntN(len(data))
			require.Equal(t, adler32.Checksum(data), adler(adler(1, data[:cut]), data[cut:]))
		}
	})
}

func FuzzDecode(f *testing.F) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, colourType := range []byte{Grey, GreyAlpha, RGB, RGBA} {
		f.Add(randomFile(random, colourType, 6, 5))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if h, transparency, err := ReadHeader(bufio.NewReader(bytes.NewReader(file))); err == nil {
			chunks := Chunks(file)
			require.Equal(t, chunks[0], h.Chunk())
			if pixels := slices.IndexFunc(chunks, func(c Chunk) bool { return c.Name == "IDAT" }); pixels >= 0 {
				_, count := Find(chunks[:pixels], "tRNS")
				require.Equal(t, count > 0, transparency)
			}
		}
		// The CRCs are made good, or nothing behind them would be reached.
		if img, ok := Decode(fileOf(Chunks(file))).(*image.NRGBA); ok {
			requireShows(t, encoded(t, img), img)
		}
	})
}
