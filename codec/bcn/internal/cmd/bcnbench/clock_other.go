//go:build !linux

package main

import "time"

var started = time.Now()

func clock() time.Duration { return time.Since(started) }
