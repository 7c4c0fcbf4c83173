//go:build unix

package dsh_test

import (
	"os/exec"
	"testing"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func TestTheHostHalfInNode(t *testing.T) {
	node := exec.CommandContext(t.Context(), testenv.Need(t, "node"), "--test", "testdata/host.test.js")
	if output, err := node.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
