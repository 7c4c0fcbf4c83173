//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// A guide is a page of the manual whose sh blocks a reader types in order.
type guide struct {
	page     string
	programs []string // that it runs, besides buddy
	before   string   // makes what the reader is taken to have
	after    string   // checks what the reader is promised
}

var guides = []guide{
	{page: "characters.md", programs: []string{"cp"}, after: "test -s mascot.svg; test -s site/favicon.ico; test -s site/buddy/widget.js"},
	{page: "agents.md", after: `[[ $(buddy status) == *done*claude:test*idle*"First job" ]]`},
	{page: "manifest.md", after: "test -s buddy/done.webp; test -s buddy/done-dark.gif"},
	{page: "native.md", after: "test -s buddy.json; test -s buddy.lottie; test -s done.tgs; test -s ~/.codex/pets/seven/spritesheet.webp"},
	{page: "own-motion.md", after: "test -s pogo.gif; buddy render --character sleepy.yaml --state sleeping -o z.png"},
	{
		page: "regression.md", programs: []string{"chromium", "mkdir"},
		before: "buddy docs --init; buddy docs; mkdir site; echo '<main>Hello</main>' > site/index.html",
		after:  "test -s baselines/home.png; test -s report/index.html",
	},
	{
		page: "widget.md", programs: []string{"npm", "node", "mkdir", "cp", "cmp"},
		before: "echo {} > package.json; export npm_config_offline=true npm_config_audit=false npm_config_update_notifier=false",
		after: `cmp done.svg <(buddy render --state done --seed agent-7 --animate --format svg -o -; echo)
			test -s public/mascot.buddy; test -s public/avatar/engine.bin; test -s public/buddy/widget.css`,
	},
}

// prelude leaves a server running, as a reader would in a second terminal,
// but on a free port.
const prelude = `set -eo pipefail
trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
buddy() {
	[ "$1" = serve ] || { command buddy "$@"; return; }
	coproc SERVER { exec buddy "$@" --addr 127.0.0.1:0; }
	read -r server <&"${SERVER[0]}"
}
`

var (
	shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
	savedFile  = regexp.MustCompile("(?s)as `([\\w.-]+)`:\n\n```\\w+\n(.*?)```")
)

func TestTheGuidesWorkAsTyped(t *testing.T) {
	pages := manual(t)
	for _, g := range guides {
		t.Run(g.page, func(t *testing.T) {
			t.Parallel()
			text := pages["../../docs/"+g.page]
			dir, env := readersMachine(t, g.programs)
			for _, file := range savedFile.FindAllStringSubmatch(text, -1) {
				if err := os.WriteFile(filepath.Join(dir, file[1]), []byte(file[2]), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			script := []string{prelude, g.before, "set -x"}
			for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
				script = append(script, block[1])
			}
			shell := exec.CommandContext(t.Context(), testenv.Need(t, "bash"), "-c", strings.Join(append(script, g.after), "\n"))
			shell.Dir, shell.Env = dir, env
			if output, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, output)
			}
		})
	}
}

// readersMachine returns an empty project beside the checkout, which is
// ../buddy, and an environment with a new home and only the programs named.
func readersMachine(t *testing.T, programs []string) (project string, env []string) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	root := t.TempDir()
	project, home, bin := filepath.Join(root, "project"), filepath.Join(root, "home"), filepath.Join(root, "bin")
	checkout, err := filepath.Abs("../..")
	check(errors.Join(err, os.Mkdir(project, 0o777), os.Mkdir(home, 0o777), os.Mkdir(bin, 0o777)))
	check(os.Symlink(checkout, filepath.Join(root, "buddy")))
	check(os.Symlink(testenv.Need(t, "buddy"), filepath.Join(bin, "buddy")))
	for _, program := range programs {
		// Tools such as npm need their own helpers, caches and settings.
		wrapper := "#!/bin/sh\nPATH=$TEST_PATH HOME=$TEST_HOME exec " + filepath.Base(testenv.Need(t, program)) + ` "$@"`
		check(os.WriteFile(filepath.Join(bin, program), []byte(wrapper), 0o777))
	}
	env = slices.DeleteFunc(os.Environ(), regexp.MustCompile("^(BUDDY|CLAUDE|CODEX|DSH)_").MatchString)
	return project, append(env, "TEST_PATH="+os.Getenv("PATH"), "TEST_HOME="+os.Getenv("HOME"),
		"PATH="+bin, "HOME="+home, "BUDDY_HOME="+filepath.Join(home, "buddy"))
}
