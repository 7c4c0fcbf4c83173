//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func init() {
	suites["serve"] = suite{"Cached sprites, beside nginx serving them from disk", benchServe}
}

// staticConf has nginx at its quickest.
const staticConf = `daemon off; worker_processes auto; pid nginx.pid; error_log stderr;
events { worker_connections 1024; }
http {
	access_log off; sendfile on; tcp_nopush on; open_file_cache max=100; keepalive_requests 100000000;
	client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; scgi_temp_path temp; uwsgi_temp_path temp;
	types { image/png png; }
	server { listen %s; root .; }
}`

func benchServe(b *bench) error {
	buddy, err := b.serve("--pictures-only")
	if err != nil {
		return err
	}
	defer buddy.stop()
	m, err := buddy.sprites()
	if err != nil {
		return err
	}
	nginx, err := b.nginx()
	if err != nil {
		return err
	}
	defer nginx.stop()

	table("Sprite", "kB", "buddy requests/s", "nginx requests/s", "Share of nginx", "buddy CPU µs a request", "nginx CPU µs a request")
	for _, name := range []string{m.Acts["blocked"].From["idle"].Ink, m.Acts["thinking"].Loop.Ink, m.Acts["idle"].Loop.Ink, m.Acts["done"].Loop.Ribbons} {
		target := "/v1/" + name
		body, err := buddy.get(target)
		if err := cmp.Or(err, os.MkdirAll(filepath.Dir(b.path(target)), 0o755), os.WriteFile(b.path(target), body, 0o644)); err != nil {
			return err
		}
		if theirs, err := nginx.get(target); !bytes.Equal(theirs, body) {
			return cmp.Or(err, errors.New("nginx serves other bytes"))
		}
		costs, err := race(5, wrk(buddy, target), wrk(nginx, target))
		if err != nil {
			return err
		}
		us, them := costs[0], costs[1]
		row("%s | %.0f | %.0f | %.0f | %.0f%% | %.1f | %.1f", strings.SplitN(name, "/", 4)[3], float64(len(body))/1000,
			ratio(time.Second, us.wall), ratio(time.Second, them.wall), 100*ratio(them.wall, us.wall), 1000*ms(us.cpu), 1000*ms(them.cpu))
	}
	return nil
}

// wrk returns the contender that loads a server for a second. Its cost is the
// server's for one request.
func wrk(server *daemon, target string) contender {
	return func() (cost, error) {
		var out []byte
		all, err := spend(server.cmd.Process.Pid, func() (err error) {
			out, err = exec.Command("wrk", "-t1", "-c32", "-d1s", "--timeout", "10s", server.url+target).Output()
			return err
		})
		if err != nil {
			return cost{}, err
		}
		var requests, rate float64
		for line := range strings.Lines(string(out)) {
			if strings.Contains(line, " requests in ") {
				_, _ = fmt.Sscan(line, &requests)
			}
			_, _ = fmt.Sscanf(line, "Requests/sec: %f", &rate)
		}
		if requests == 0 || rate == 0 || bytes.Contains(out, []byte("Non-2xx")) || bytes.Contains(out, []byte("Socket errors")) {
			return cost{}, fmt.Errorf("requests failed:\n%s", out)
		}
		return cost{wall: time.Duration(float64(time.Second) / rate), cpu: all.cpu / time.Duration(requests)}, nil
	}
}

// nginx starts serving the scratch folder.
func (b *bench) nginx() (*daemon, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	addr := free.Addr().String()
	d := &daemon{url: "http://" + addr, cmd: exec.Command("nginx", "-p", b.dir, "-c", b.path("nginx.conf"))}
	d.cmd.Stderr = os.Stderr
	// Started by root, nginx reads files as another user.
	if err := cmp.Or(free.Close(), os.Chmod(b.dir, 0o755), os.WriteFile(b.path("nginx.conf"), fmt.Appendf(nil, staticConf, addr), 0o644)); err != nil {
		return nil, err
	}
	if err := d.cmd.Start(); err != nil {
		return nil, err
	}
	for range 1000 {
		if _, err := os.Stat(b.path("nginx.pid")); err == nil { // written once it listens
			return d, nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	d.stop()
	return nil, errors.New("nginx did not start")
}
