// Package dshhome finds the folder where DeepSeek Harness and its plugins keep their files.
package dshhome

import (
	"os"
	"path/filepath"
)

// Dir returns $DSH_HOME, else ~/.dsh, or "" if the user has no home directory.
func Dir() string {
	if dir := os.Getenv("DSH_HOME"); dir != "" {
		return dir
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".dsh")
}
