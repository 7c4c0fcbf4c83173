package widget

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Join returns a module together with those that it imports by a relative path,
// so that a page makes one request. Only the entry's exports remain. The modules
// share a scope there, so each import must be one line that renames nothing.
// Imports of the paths in external stay as they are.
func Join(files fs.FS, entry string, external ...string) (string, error) {
	imports := regexp.MustCompile(`(?m)^import .*"(\..*)";\n`)
	forReaders := regexp.MustCompile(`(?m)^ *//.*\n|^ *(?s:/\*\*.*?\*/)\s*|(?s:/\*\*.*?\*/)\s*| // .*|^ +|^\n`)
	exports := regexp.MustCompile(`(?m)^export `)

	var script strings.Builder
	joined := map[string]bool{}
	var add func(name string) error
	add = func(name string) error {
		if joined[name] {
			return nil
		}
		joined[name] = true
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		source := string(data)
		for _, match := range imports.FindAllStringSubmatch(source, -1) {
			if slices.Contains(external, match[1]) {
				continue
			}
			if err := add(path.Join(path.Dir(name), match[1])); err != nil {
				return err
			}
			source = strings.Replace(source, match[0], "", 1)
		}
		if name != entry {
			source = exports.ReplaceAllString(source, "")
		}
		script.WriteString(forReaders.ReplaceAllString(source, ""))
		return nil
	}
	err := add(entry)
	return script.String(), err
}
