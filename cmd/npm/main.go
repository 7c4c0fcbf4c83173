// Npm builds the folder dist of the npm package, beside a copy of the licence.
// "npm pack ./cmd/npm" runs it, in this folder.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/buddy-avatar/buddy/cmd/npm/bundle"
)

func main() {
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, "npm:", err)
		os.Exit(1)
	}
}

func build() error {
	licence, err := os.ReadFile("../../LICENSE")
	if err != nil {
		return fmt.Errorf("run it in cmd/npm: %w", err)
	}
	files, err := bundle.Build(context.Background())
	if err != nil {
		return err
	}
	if err := files.Write("dist"); err != nil {
		return err
	}
	return os.WriteFile("LICENSE", licence, 0o666)
}
