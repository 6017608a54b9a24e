package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
)

// Without this, page faults and early garbage collections make scoring take a third longer.
func init() {
	var fileBytes int64
	for _, arg := range os.Args[1:] {
		if info, err := os.Stat(arg); err == nil {
			fileBytes += info.Size()
		}
	}
	if fileBytes < 1<<20 {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	// Neither block is ever touched. The first is collected now, and its range serves what follows.
	_ = syscall.Madvise(make([]byte, min(8*fileBytes+4<<20, 512<<20)), syscall.MADV_HUGEPAGE) // A kernel may decline.
	// The second outlives this collection, which puts the next off until as much again is allocated.
	headroom := make([]byte, min(8*fileBytes+12<<20, 64<<20))
	runtime.GC()
	runtime.KeepAlive(headroom)
}
