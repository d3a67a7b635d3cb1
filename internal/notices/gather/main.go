// Gather writes the notices of everything that is linked into the two programs, on Linux or Windows.
// It fails on a module with no licence file and on a font with no copyright line.
//
//	gather -o FILE [NAME=LICENCE-FILE...]
//
// The arguments add what the Go toolchain does not know of, such as a C runtime.
package main

import (
	"flag"
	"log"
	"os"
	"strings"

	"texsmith/internal/notices"
)

func main() {
	log.SetFlags(0)
	output := flag.String("o", "NOTICES.txt", "the file to write")
	flag.Parse()
	if err := run(*output, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(output string, extras []string) error {
	packages, err := linked()
	if err != nil {
		return err
	}
	all, err := gather(packages)
	if err != nil {
		return err
	}
	for _, extra := range extras {
		name, path, _ := strings.Cut(extra, "=")
		text, err := readText(path)
		if err != nil {
			return err
		}
		all = append(all, notices.Notice{Name: name, Text: text})
	}
	return os.WriteFile(output, []byte(notices.Format(all)), 0o666)
}
