package main

import "os"

// forceFlag belongs to each command that writes a file of the user's.
type forceFlag struct {
	Force bool `help:"Overwrite a file that is in the way, instead of moving it to .replaced."`
}

// willWrite prepares the console, before it opens a game, for a command that writes to path.
func (c *console) willWrite(path string, flag forceFlag) {
	c.force = flag.Force
	output, outputErr := os.Stat(path)
	if stdout, err := os.Stdout.Stat(); outputErr == nil && err == nil && os.SameFile(output, stdout) {
		c.results.Reset(c.messages) // the file must not have our text mixed in
	}
}
