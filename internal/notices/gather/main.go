// Gather writes the notices of everything that is linked into the two programs, on Linux or Windows.
// It fails on a module with no licence file and on a font with no copyright line.
//
//	gather -o FILE [NAME=LICENCE-FILE...]
//
// The arguments add what the Go toolchain does not know of, such as a C runtime.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"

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

var (
	licenceName = regexp.MustCompile(`^(LICEN[CS]E|COPYING|NOTICE|PATENTS)`)
	fontName    = regexp.MustCompile(`\.[ot]tf$`)
)

// gather returns a notice for each module, and then one for each font that they embed.
func gather(packages []linkedPackage) (all []notices.Notice, err error) {
	folders, fonts := map[module][]string{}, map[string]bool{}
	for _, p := range packages {
		// A package's terms may lie in any folder above it, beside what it embeds, or with the C code that it includes.
		places := []string{filepath.Join(p.Dir, p.Name)}
		for dir := p.Dir; strings.HasPrefix(dir, p.Module.Dir); dir = filepath.Dir(dir) {
			places = append(places, dir)
		}
		for _, file := range p.EmbedFiles {
			path := filepath.Join(p.Dir, file)
			if places = append(places, filepath.Dir(path)); fontName.MatchString(file) {
				fonts[path] = true
			}
		}
		folders[p.Module] = append(folders[p.Module], places...)
	}
	for _, m := range slices.SortedFunc(maps.Keys(folders), func(a, b module) int { return strings.Compare(a.Path, b.Path) }) {
		notice, err := ofModule(m, slices.Compact(slices.Sorted(slices.Values(folders[m]))))
		if err != nil {
			return nil, err
		}
		all = append(all, notice)
	}
	for _, path := range slices.Sorted(maps.Keys(fonts)) {
		notice, err := ofFont(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, notice)
	}
	return all, nil
}

func ofModule(m module, folders []string) (notices.Notice, error) {
	var texts []string
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // most packages have no folder of C code
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			text, err := readText(path)
			if err != nil {
				return notices.Notice{}, err
			}
			texts = append(texts, "["+filepath.ToSlash(path[len(m.Dir)+1:])+"]\n"+text)
		}
	}
	if len(texts) == 0 {
		return notices.Notice{}, fmt.Errorf("%s has no licence file", m.Path)
	}
	return notices.Notice{Name: m.Path + " " + m.Version, Text: strings.Join(texts, "\n\n")}, nil
}

// ofFont quotes the font itself, since the licence files beside Fyne's name only some of the holders.
func ofFont(path string) (notices.Notice, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return notices.Notice{}, err
	}
	font, err := sfnt.Parse(data)
	if err != nil {
		return notices.Notice{}, err
	}
	var texts []string
	for _, id := range []sfnt.NameID{sfnt.NameIDCopyright, sfnt.NameIDTrademark, sfnt.NameIDLicense, sfnt.NameIDLicenseURL} {
		text, err := font.Name(nil, id)
		if err == nil {
			texts = append(texts, strings.TrimSpace(text))
		} else if id == sfnt.NameIDCopyright {
			return notices.Notice{}, fmt.Errorf("its copyright: %w", err)
		}
	}
	return notices.Notice{Name: "Font " + filepath.Base(path), Text: strings.Join(texts, "\n\n")}, nil
}

func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	return strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), err
}

// linkedPackage has the fields of go list that matter here.
type linkedPackage struct {
	Dir, Name  string
	Standard   bool
	Module     module
	EmbedFiles []string
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

// linked lists the packages of both programs for both systems, other than the project's own.
func linked() (all []linkedPackage, err error) {
	// A package's own Root will not do: for those that Go vendors, it is that of our module of the same name.
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	toolchain := module{Path: "Go", Version: strings.TrimPrefix(runtime.Version(), "go"), Dir: strings.TrimSpace(string(root))}
	for _, system := range []string{"linux", "windows"} {
		list := exec.Command("go", "list", "-deps", "-json=Dir,Name,Standard,Module,EmbedFiles", "texsmith/cmd/...")
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=1"), os.Stderr
		output, err := list.Output()
		if err != nil {
			return nil, err
		}
		for stream := json.NewDecoder(bytes.NewReader(output)); stream.More(); {
			var p linkedPackage
			if err := stream.Decode(&p); err != nil {
				return nil, err
			}
			if p.Standard {
				p.Module = toolchain
			}
			if !p.Module.Main {
				all = append(all, p)
			}
		}
	}
	return all, nil
}
