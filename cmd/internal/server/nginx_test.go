//go:build unix

package server

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// A process is a server that stops when the test ends, if not before.
type process struct {
	addr string
	stop func() error
}

func startProcess(t *testing.T, cmd *exec.Cmd) (stop func() error) {
	t.Helper()
	cmd.Stderr = t.Output()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceValue(func() error { return cmp.Or(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()) })
	t.Cleanup(func() { _ = stop() })
	return stop
}

func startReplica(t *testing.T, buddy string) process {
	cmd := exec.Command(buddy, "serve", "--pictures-only", "--addr", "127.0.0.1:0")
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	stop := startProcess(t, cmd)
	url, _, err := bufio.NewReader(out).ReadLine()
	if err != nil {
		t.Fatal(err)
	}
	return process{strings.TrimPrefix(string(url), "http://"), stop}
}

// startNginx runs the documented file, with nothing changed but its addresses.
func startNginx(t *testing.T, nginx string, a, b process) process {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	addr := free.Addr().String()
	free.Close()
	documented, err := os.ReadFile("../../../docs/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	conf := string(documented)
	for from, to := range map[string]string{"127.0.0.1:7431": a.addr, "127.0.0.1:7432": b.addr, "127.0.0.1:8080": addr} {
		if strings.Count(conf, from) != 1 {
			t.Fatalf("the file should have %s once", from)
		}
		conf = strings.Replace(conf, from, to, 1)
	}
	dir := t.TempDir() // which root's nginx uses as another user
	if err := cmp.Or(os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(dir, 0o755), os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(conf), 0o644)); err != nil {
		t.Fatal(err)
	}
	p := process{addr, startProcess(t, exec.Command(nginx, "-p", dir, "-c", filepath.Join(dir, "nginx.conf"), "-g", "daemon off;"))}
	servertest.Until(t, "nginx to listen", func() bool { // it writes this file once it does
		_, err := os.Stat(filepath.Join(dir, "nginx.pid"))
		return err == nil
	})
	return p
}

// A reply is what a client gets. Any but a whole one of 200 fails the test.
type reply struct{ body, etag, cache string }

func (p process) get(t *testing.T, target string) reply {
	t.Helper()
	response, err := http.Get("http://" + p.addr + target)
	if err != nil {
		t.Error(err)
		return reply{}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("%.80s: %s (%v)", target, response.Status, err)
	}
	return reply{string(body), response.Header.Get("Etag"), response.Header.Get("X-Cache")}
}

func TestNginxCachesTwoReplicasAndOutlivesOne(t *testing.T) {
	nginx, buddy := testenv.Need(t, "nginx"), filepath.Join(t.TempDir(), "buddy")
	if out, err := exec.Command("go", "build", "-o", buddy, "../../buddy").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	a, b := startReplica(t, buddy), startReplica(t, buddy)
	proxy := startNginx(t, nginx, a, b)

	const manifestURL = "/v1/sprites.json?size=24&scale=2&seed=x"
	var m sprite.Manifest
	if err := json.Unmarshal([]byte(a.get(t, manifestURL).body), &m); err != nil {
		t.Fatal(err)
	}
	done := m.Acts["done"].Loop
	targets := []string{
		manifestURL, "/v1/" + done.Ink, "/v1/" + done.Ribbons, "/v1/" + done.SVG, "/widget.js", "/playground",
		"/v1/avatar.gif?state=working", "/v1/avatar.apng?state=thinking", "/v1/avatar.png?seed=" + strings.Repeat("x", 16<<10-len("seed=")), // the longest query
	}
	for _, target := range targets {
		want := a.get(t, target)
		if got := b.get(t, target); got != want || want.etag == "" {
			t.Errorf("%.80s: the replicas give %d and %d bytes, with ETags %s and %s", target, len(want.body), len(got.body), want.etag, got.etag)
		}
		for _, want.cache = range []string{"MISS", "HIT"} {
			if got := proxy.get(t, target); got != want {
				t.Errorf("%.80s: nginx gives %d bytes, %s, %s; want %d, %s, %s", target, len(got.body), got.etag, got.cache, len(want.body), want.etag, want.cache)
			}
		}
	}

	// Each request is new, so that none can come from the cache.
	var asked atomic.Int64
	var enough atomic.Bool
	var clients sync.WaitGroup
	defer clients.Wait()
	defer enough.Store(true)
	for range 8 {
		clients.Go(func() {
			for !enough.Load() && !t.Failed() {
				label := fmt.Sprint("number-", asked.Add(1))
				if got := proxy.get(t, "/v1/avatar.svg?state=done&label="+label); !strings.Contains(got.body, label+"<") {
					t.Errorf("%s got another's answer, or none", label)
				}
			}
		})
	}
	await := func(more int64) {
		goal := asked.Load() + more
		servertest.Until(t, "more requests", func() bool { return asked.Load() >= goal || t.Failed() })
	}
	await(200)
	if !regexp.MustCompile(`outcome="miss",route="avatar"} \d\d`).MatchString(a.get(t, "/metrics").body) {
		t.Error("the replica to be stopped is not sharing the work")
	}
	if err := a.stop(); err != nil {
		t.Errorf("the replica did not stop cleanly: %v", err)
	}
	await(200)
	enough.Store(true)
	clients.Wait()

	if err := b.stop(); err != nil || proxy.get(t, "/v1/"+done.Ink).cache != "HIT" {
		t.Errorf("with both replicas stopped (%v), a sprite is not served from the cache", err)
	}
}
