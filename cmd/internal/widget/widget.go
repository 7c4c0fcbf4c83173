// Package widget holds the <buddy-avatar> element, and writes it with its
// sprites as a folder for any web host.
package widget

import (
	"embed"
	"regexp"
	"strings"
)

//go:embed script
var modules embed.FS

// Script returns widget.js, the one module that defines the element. It is the
// modules in the folder script joined, so that a page makes one request. They
// share a scope there, and each import must be one line that renames nothing.
func Script() string {
	// Imports, comment lines and JSDoc go, and only the element stays exported.
	forReaders := regexp.MustCompile(`(?m)^import .*\n|^ *//.*\n|(?s:/\*\*.*?\*/)\s*|^export `)
	var script strings.Builder
	for _, name := range []string{"download", "layer", "player", "options", "element"} { // each after those it imports
		source, _ := modules.ReadFile("script/" + name + ".js") // it is embedded
		script.Write(forReaders.ReplaceAll(source, nil))
	}
	return script.String() + "export { BuddyAvatar };\n"
}

// Types are the script's TypeScript declarations.
//
//go:embed widget.d.ts
var Types string

//go:embed nearest.js
var nearestScript string
