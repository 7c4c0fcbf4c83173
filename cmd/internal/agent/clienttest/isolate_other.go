//go:build !linux

package clienttest

import (
	"errors"
	"os/exec"
)

var errNoNamespaces = errors.New("the clients run only in Linux namespaces")

func isolate(*exec.Cmd) error { return errNoNamespaces }
func enter(_, _ string) error { return errNoNamespaces }
