package main

import (
	"os"
	"syscall"
)

// peakMemory is never less than this program's own, which the child starts from. So this program streams its files.
func peakMemory(state *os.ProcessState) int64 {
	usage, _ := state.SysUsage().(*syscall.Rusage)
	return usage.Maxrss << 10
}
