package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// lazyCollection lets the heap grow to five times what is in use, and to 16 MB
// at least, between garbage collections.
const lazyCollection = 400

// postponeCollection puts off the first collection only. A small picture is
// done before it, a tenth sooner. The user's own setting wins.
func postponeCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(lazyCollection)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// budgetMemory has a server collect rarely while its heap is small, and stay
// within a limit once its cache is full. The user's own settings win.
func budgetMemory(limit int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(lazyCollection)
	}
}

// makeRoom moves the memory limit of budgetMemory. Were waiting cards to fill
// it, the collector would run without end.
func makeRoom(bytes int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(debug.SetMemoryLimit(-1) + bytes)
	}
}
