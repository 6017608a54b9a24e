package scoring

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Parallel runs the functions at the same time and waits for all of them. If one
// panics, Parallel panics in the caller, which can recover: a panic in a plain
// goroutine would end the program.
func Parallel(functions ...func()) {
	if len(functions) == 0 {
		return
	}
	var others sync.WaitGroup
	var failure atomic.Pointer[error]
	run := func(function func()) {
		defer func() {
			if value := recover(); value != nil {
				err := fmt.Errorf("%v\n\n%s", value, debug.Stack())
				failure.CompareAndSwap(nil, &err)
			}
		}()
		function()
	}
	for _, function := range functions[1:] {
		others.Go(func() { run(function) })
	}
	run(functions[0])
	others.Wait()
	if err := failure.Load(); err != nil {
		panic(*err)
	}
}

// ParallelEach runs jobs 0 to n − 1, one on each core at a time. It treats a panic as [Parallel] does.
func ParallelEach(n int, job func(i int)) {
	withWorkers(n, func() func(int) { return job })
}

// ParallelFor is [ParallelEach] for jobs that can fail. It returns the error of the lowest that did.
func ParallelFor(n int, job func(i int) error) error {
	errs := make([]error, n)
	ParallelEach(n, func(i int) { errs[i] = job(i) })
	return cmp.Or(errs...)
}

// maxWorkers bounds the memory of fits that run side by side.
const maxWorkers = 8

// withWorkers runs jobs 0 to n − 1. Each worker calls newWorker once, so that it
// can keep buffers of its own. A job's result must depend on its number alone.
func withWorkers(n int, newWorker func() func(job int)) {
	var next atomic.Int64
	workers := make([]func(), min(n, runtime.GOMAXPROCS(0), runtime.NumCPU(), maxWorkers))
	for i := range workers {
		workers[i] = func() {
			work := newWorker()
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				work(job)
			}
		}
	}
	Parallel(workers...)
}
