// Package bundle builds the files of the npm package buddy-avatar.
package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/buddy-avatar/buddy/cmd/internal/widget"
)

// Files are the contents of the package's folder dist, by name.
type Files map[string][]byte

// scripts are the modules in src that become files, each with all that it imports.
var scripts = []string{"index.js", "worker.js", "react.js", "render.js", "render-node.js", "engine-node.js", "shell.js", "shell-node.js", "demo.js"}

// Build compiles the engine and joins the scripts. It needs the go command, and a
// working directory inside the module.
func Build(ctx context.Context) (Files, error) {
	root, err := goCommand(ctx, nil, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	engine, err := buildEngine(ctx)
	if err != nil {
		return nil, err
	}
	builtin, err := builtinModule()
	if err != nil {
		return nil, err
	}
	sources := overlay{os.DirFS(strings.TrimSpace(root)), fstest.MapFS{
		"cmd/npm/src/builtin.js": {Data: builtin},
		"cmd/npm/src/packed.js":  {Data: fmt.Appendf(nil, "const PACKED_ENGINE = %q;\n", base64.StdEncoding.EncodeToString(engine))},
	}}
	files := Files{"engine.bin": engine, "style.css": []byte(widget.Style()), "widget.d.ts": []byte(widget.Types)}
	for _, name := range scripts {
		script, err := widget.Join(sources, "cmd/npm/src/"+name, "./index.js", "./engine-node.js")
		if err != nil {
			return nil, err
		}
		files[name] = []byte(script)
	}
	files["react.js"] = append([]byte("\"use client\";\n"), files["react.js"]...) // it must precede the modules that are joined
	static, err := fs.Glob(sources, "cmd/npm/static/*")
	for _, name := range static {
		if files[path.Base(name)], err = fs.ReadFile(sources, name); err != nil {
			break
		}
	}
	return files, err
}

// buildEngine returns the engine, gzipped. Many hosts would send WebAssembly
// uncompressed, at over five times the size.
func buildEngine(ctx context.Context) ([]byte, error) {
	dir, err := os.MkdirTemp("", "buddy-engine")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, "engine.wasm")
	// WebAssembly checks for nil in code, at 34 kB, and the standard library's bounds checks
	// take 17 kB. Ours stay, since they guard what users give.
	_, err = goCommand(ctx, []string{"GOOS=wasip1", "GOARCH=wasm", "GOFLAGS="}, "build", "-buildmode=c-shared", "-buildvcs=false", "-trimpath",
		"-tags=svgonly", "-gcflags=all=-d=disablenil", "-gcflags=std=-d=disablenil -B", "-ldflags=-w -buildid=", "-o", out, "github.com/buddy-avatar/buddy/cmd/npm/engine")
	if err != nil {
		return nil, err
	}
	module, err := os.ReadFile(out)
	if err == nil {
		module, err = shrink(module)
	}
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer takes all
	_, _ = w.Write(module)
	err = w.Close()
	return packed.Bytes(), err
}

func goCommand(ctx context.Context, env []string, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
	}
	return string(out), nil
}

// An overlay is the checkout with the modules that are generated.
type overlay struct{ checkout, generated fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	if f, err := o.checkout.Open(name); err == nil {
		return f, nil
	}
	return o.generated.Open(name)
}

// Write makes dir hold the files and nothing else.
func (files Files) Write(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
