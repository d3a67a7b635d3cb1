//go:build !linux

package main

func checkDisplay() error { return nil }
