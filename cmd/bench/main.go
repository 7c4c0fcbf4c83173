//go:build unix

// Bench times buddy beside the tools that people use today, as whole processes
// in one run, and prints Markdown tables. Run it from the top of the checkout
// on a quiet machine:
//
//	go run ./cmd/bench SUITE...
//
// Without arguments it lists the suites.
package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A suite is one comparison. Each has a file of its own, whose init adds it to suites.
type suite struct {
	about string
	run   func(*bench) error
}

var suites = map[string]suite{}

// A bench is what a suite works with.
type bench struct {
	dir   string // scratch folder, removed afterwards
	buddy string // the binary, built from this checkout
	peers string // folder of the peers' scripts and npm packages
}

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/bench SUITE...")
		for _, name := range slices.Sorted(maps.Keys(suites)) {
			fmt.Fprintf(os.Stderr, "  %-10s %s\n", name, suites[name].about)
		}
		os.Exit(2)
	}
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string) error {
	peers, err := filepath.Abs("cmd/bench/peers")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "buddy-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	b := &bench{dir: dir, buddy: filepath.Join(dir, "buddy"), peers: peers}
	build := exec.Command("go", "build", "-o", b.buddy, "./cmd/buddy")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
	if _, err := measure(build); err != nil {
		return err
	}
	for _, name := range names {
		s, ok := suites[name]
		if !ok {
			return fmt.Errorf("unknown suite %q; run without arguments for the list", name)
		}
		fmt.Printf("\n## %s\n", s.about)
		if err := s.run(b); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// path returns the path of a file in the scratch folder.
func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// installPeers fetches the npm packages that peers/package.json lists.
func (b *bench) installPeers() error {
	npm := exec.Command("npm", "install", "--no-package-lock", "--no-audit", "--no-fund")
	npm.Dir = b.peers
	_, err := measure(npm)
	return err
}

// table starts a Markdown table with the given headings.
func table(headings ...string) {
	fmt.Printf("\n| %s |\n|---|%s\n", strings.Join(headings, " | "), strings.Repeat("--:|", len(headings)-1))
}

// row prints a row of the current table. The format separates cells with " | ".
func row(format string, cells ...any) { fmt.Printf("| "+format+" |\n", cells...) }
