package clienttest

import (
	"net"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestAMachineHasNothingOfItsHosts(t *testing.T) {
	t.Setenv("OUTSIDE", "1")
	Run(t, func(m *Machine) {
		for dir, want := range map[string]string{"/etc": "hosts passwd", "/home": "user", "/usr/local": "", "/opt": "bin clients"} {
			if got := strings.Join(strings.Fields(m.Exec("ls", "-A", dir)), " "); got != want {
				m.Errorf("%s holds %q, want %q", dir, got, want)
			}
		}
		for _, dir := range []string{"/root", "/run", "/var"} {
			if _, err := os.Stat(dir); err == nil {
				m.Errorf("%s is there", dir)
			}
		}
		if writable := m.Exec("find", "/usr", clientsDir, "-maxdepth", "0", "-writable"); writable != "" {
			m.Errorf("these can be written: %s", writable)
		}
		if env := os.Environ(); len(env) != 4 {
			m.Errorf("the environment is %q", env)
		}
		links, err := net.Interfaces()
		m.check(err)
		if up := slices.DeleteFunc(links, func(l net.Interface) bool { return l.Flags&net.FlagUp == 0 }); len(up) != 1 || up[0].Name != "lo" {
			m.Errorf("the network has %v", up)
		}
	})
}
