package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// linkedPackage has the fields of go list that matter here.
type linkedPackage struct {
	Dir, Root  string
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
	for _, system := range []string{"linux", "windows"} {
		list := exec.Command("go", "list", "-deps", "-json=Dir,Root,Standard,Module,EmbedFiles", "texsmith/cmd/...")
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
				p.Module = module{Path: "Go", Version: strings.TrimPrefix(runtime.Version(), "go"), Dir: filepath.Clean(p.Root)}
			}
			if !p.Module.Main {
				all = append(all, p)
			}
		}
	}
	return all, nil
}
