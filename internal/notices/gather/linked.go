package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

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
