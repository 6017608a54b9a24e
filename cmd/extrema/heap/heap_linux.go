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
	usual := debug.SetGCPercent(-1)
	// The block is never touched. Once it is collected, its range serves what follows.
	_ = syscall.Madvise(make([]byte, min(8*fileBytes+4<<20, 512<<20)), syscall.MADV_HUGEPAGE) // A kernel may decline.
	runtime.GC()
	// This puts the next collection off until 64 MB. After it, the usual pace returns.
	debug.SetGCPercent(1600)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
