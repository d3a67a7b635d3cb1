// Write draws the sample games into a folder.
package main

import (
	"log"
	"os"

	"texsmith/codec/game/synth/samplegen"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: write FOLDER")
	}
	if err := samplegen.Write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
