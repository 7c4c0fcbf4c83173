package runner

import (
	"os"
	"syscall"
)

func relayedSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

// A keyDetector has nothing to find out: a process cannot be sent these signals, so
// passing one on does nothing, and a console tells all that are attached to it.
type keyDetector struct{}

func startKeyDetector() keyDetector      { return keyDetector{} }
func (keyDetector) stop() syscall.Signal { return 0 }
func inOurGroup(*os.Process) bool        { return true }

// dieOfInterrupt has nothing to do, since the exit status says how the command ended.
func dieOfInterrupt() {}
