package runner

import (
	"os"
	"syscall"
)

func relayedSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

// terminalSent is always true: a console tells every process attached to it.
func terminalSent(os.Signal) bool { return true }

// dieOfInterrupt has nothing to do, since the exit status says how the command ended.
func dieOfInterrupt() {}
