//go:build !linux

package chrome

import "os/exec"

// endWithUs has nothing to add here: Chromium exits when its pipe closes.
func endWithUs(*exec.Cmd) {}
