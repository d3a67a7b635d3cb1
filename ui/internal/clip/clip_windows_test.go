package clip

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPictureComesBackWithItsAlpha(t *testing.T) {
	picture := &image.NRGBA{Pix: []byte{255, 0, 0, 255, 0, 255, 0, 128, 0, 0, 255, 0, 1, 2, 3, 4}, Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
	require.NoError(t, System.Write(picture))
	content, err := System.Read()
	require.NoError(t, err)
	require.Equal(t, Content{Picture: picture}, content)
}
