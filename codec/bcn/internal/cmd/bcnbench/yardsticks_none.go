//go:build !yardsticks

package main

import "texsmith/codec/surface"

func yardsticks(surface.Format) []encoder { return nil }
