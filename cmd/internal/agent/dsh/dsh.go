// Package dsh is buddy's plugin for DeepSeek Harness.
//
// The folder plugin is what DSH installs: it starts buddy serve, feeds it events
// and proxies it. The folder page is what that server then gives DSH's pages.
package dsh

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/vitals"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/motion/ink"
)

//go:embed plugin page
var embedded embed.FS

const (
	packageName  = "dsh-buddy"
	manifestFile = "package.json"
	binaryFile   = "binary.json" // names the program that the plugin starts
	toolsFile    = "tools.json"
)

// Mount serves the modules of the sidebar under /dsh/.
func Mount(s *server.Server) {
	page, _ := fs.Sub(embedded, "page") // the name is valid
	s.HandleFS("/dsh/", page)
}

// Backgrounds returns the colour of a selected row of the sidebar in each theme.
// It has less contrast than the other rows, so an ink that suits it suits them.
func Backgrounds() map[ink.Theme]color.NRGBA {
	return map[ink.Theme]color.NRGBA{
		ink.Light: {0xed, 0xee, 0xf0, 0xff}, // #2631480f over #f9fafb
		ink.Dark:  {0x2d, 0x2d, 0x2e, 0xff}, // #ffffff14 over #1b1b1c
	}
}

// Write writes the plugin, which will start the program at binary, into a folder
// that is new, empty or holds an earlier copy.
func Write(dir, binary string) error {
	if err := checkReplaceable(dir); err != nil {
		return err
	}
	quoted, err := json.Marshal(binary)
	if err != nil {
		return err
	}
	contents := map[string][]byte{
		binaryFile: append(quoted, '\n'),
		toolsFile:  fmt.Appendf(nil, `{"card": %s, "vitals": %s}`, cards.Tool, vitals.Tool),
	}
	entries, _ := embedded.ReadDir("plugin") // what is embedded can be read
	for _, entry := range entries {
		contents[entry.Name()], _ = embedded.ReadFile("plugin/" + entry.Name())
	}
	// The manifest goes first: it marks the folder as ours if the rest fails.
	if err := atomicfile.WriteBytes(filepath.Join(dir, manifestFile), contents[manifestFile]); err != nil {
		return err
	}
	delete(contents, manifestFile)
	for name, content := range contents {
		if err := atomicfile.WriteBytes(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	return nil
}

// checkReplaceable keeps a slip such as "buddy dsh ." from costing a project its package.json.
func checkReplaceable(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && len(entries) == 0:
		return nil
	case err != nil:
		return err
	}
	var manifest struct{ Name string }
	text, err := os.ReadFile(filepath.Join(dir, manifestFile))
	if err != nil || json.Unmarshal(text, &manifest) != nil || manifest.Name != packageName {
		return fmt.Errorf("%s holds something other than the plugin (want a new or empty folder)", dir)
	}
	return nil
}
