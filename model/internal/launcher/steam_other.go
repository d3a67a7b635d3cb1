//go:build !windows

package launcher

func systemSteamHomes() []string { return nil }
