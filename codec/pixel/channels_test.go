package pixel_test

import (
	"bytes"
	"math"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

func TestBC4AndBC5AreJudgedByTheirOwnChannels(t *testing.T) {
	colours := checker(8, rgbaOf(10, 200, 0, 255), rgbaOf(90, 30, 255, 255))
	for _, c := range []struct {
		format   surface.Format
		source   *surface.Surface
		role     usage.Role
		warnings []string
	}{
		{surface.BC4, checker(8, grey(10), grey(90)), usage.Data, nil},
		{surface.BC4, colours, usage.Data, []string{"holds only red, which"}},
		{surface.BC5, colours, usage.Data, []string{"blue is lost"}},
		{surface.BC5, checker(8, rgbaOf(108, 128, 253, 255), rgbaOf(148, 100, 250, 255)), usage.Normal, nil},
	} {
		result := build(t, pixel.Job{Source: c.source, Target: flat(c.format, 8, 8, 1), Usage: usage.Usage{Role: c.role}})
		wantWarnings(t, result, c.warnings...)
		wantEqual(t, "PSNR", result.PSNR, math.Inf(1))
		wantEqual(t, "red", mip(result.Surface, 0).Pix[4], c.source.Data[4])
	}
}

func TestOneChannelOfBC5LeavesTheOtherHalfAlone(t *testing.T) {
	previous := noise(flat(surface.BC5, 16, 16, 5), 1)
	for channel, kept := range map[pixel.Channel]int{pixel.Red: 8, pixel.Green: 0} {
		after := build(t, pixel.Job{Source: filled(16, 16, grey(77)), Previous: previous, Part: pixel.Part{Channel: channel}}).Surface
		for at := kept; at < len(after.Data); at += 16 {
			if !bytes.Equal(after.Data[at:at+8], previous.Data[at:at+8]) {
				t.Fatalf("replacing %s changes the other half of block %d", channel, at/16)
			}
		}
		wantEqual(t, "the last mip", mip(after, 4).Pix[channel-pixel.Red], 77)
	}
	_, err := pixel.Build(t.Context(), pixel.Job{Source: previous, Previous: previous, Target: previous.Desc, Part: pixel.Part{Channel: pixel.Blue}})
	wantError(t, err, "bc5 has no blue channel")
}

func TestBlueDoesNotChangeABC5Texture(t *testing.T) {
	previous := noise(flat(surface.BC5, 16, 16, 5), 2)
	shown := mip(previous, 0)
	for at := 2; at < len(shown.Pix); at += 4 {
		shown.Pix[at] = 255
	}
	wantEqual(t, "unchanged", build(t, pixel.Job{Source: pixel.FromImage(shown), Previous: previous}).Surface.Equal(previous), true)
}
