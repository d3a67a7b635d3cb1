//go:build !amd64 || purego

package strip

import "texsmith/codec/surface"

func vectorDecoders() map[surface.Format]Decoder { return nil }
