package main

import (
	"time"

	"golang.org/x/sys/unix"
)

// clock is this thread's CPU time, which other programs disturb less than they do the wall clock.
func clock() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // fails only for an unknown clock
	return time.Duration(now.Nano())
}
