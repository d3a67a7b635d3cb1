// Package hush drops what Fyne logs before main starts: three lines about the C locale, which servers and containers have.
// Go starts packages in the order of their paths, so this one comes before text/template, which that part of Fyne waits for.
package hush

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets the log be seen again.
func End() { log.SetOutput(os.Stderr) }
