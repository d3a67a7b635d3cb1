package clip

import (
	"image"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
)

func TestAPictureComesBackWithItsAlpha(t *testing.T) {
	picture := &image.NRGBA{Pix: []byte{255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 0, 1, 2, 3, 4}, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
	require.NoError(t, System.Write(picture))
	content, err := System.Read()
	require.NoError(t, err)
	require.Equal(t, Content{Picture: picture}, content)
}

func TestBitmapsOfEachKindArePasted(t *testing.T) {
	const moveable = 2
	for name, c := range bitmaps() {
		format := uintptr(cfDIB)
		if c.bitmap[0] != 40 {
			format = cfDIBV5
		}
		handle := call(kernel32.NewProc("GlobalAlloc"), moveable, uintptr(len(c.bitmap)))
		_, _, _ = moveMemory.Call(call(globalLock, handle), uintptr(unsafe.Pointer(&c.bitmap[0])), uintptr(len(c.bitmap)))
		call(globalUnlock, handle)
		require.NoError(t, withClipboard(func() {
			call(user32.NewProc("EmptyClipboard"))
			require.NotZero(t, call(user32.NewProc("SetClipboardData"), format, handle), name)
		}))
		got, err := System.Read()
		require.NoError(t, err, name)
		require.Equal(t, c.want, got, name)
	}
}
