package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// lazyCollection lets the heap grow to five times what is in use, and to 16 MB
// at least, between garbage collections.
const lazyCollection = 400

// paceCollection sets how far the heap grows between collections, in percent,
// until restore is called. The user's own setting wins.
func paceCollection(percent int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	usual := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(usual) }
}

// postponeCollection puts off the first collection only. A small picture is
// done before it, a tenth sooner.
func postponeCollection() {
	runtime.AddCleanup(new([64]byte), func(restore func()) { restore() }, paceCollection(lazyCollection))
}

// budgetMemory has a server collect rarely while its heap is small, and stay
// within a limit once its cache is full. The user's own settings win.
func budgetMemory(limit int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit)
	}
	paceCollection(lazyCollection)
}

// makeRoom moves the memory limit of budgetMemory. Were waiting cards to fill
// it, the collector would run without end.
func makeRoom(bytes int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(debug.SetMemoryLimit(-1) + bytes)
	}
}
