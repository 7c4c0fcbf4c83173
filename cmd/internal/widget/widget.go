// Package widget holds the <buddy-avatar> element, and writes it with its
// sprites as a folder for any web host.
package widget

import "embed"

//go:embed script/*.js
var modules embed.FS

// Script returns widget.js, the one module that defines the element and plays
// sprites in it.
func Script() string {
	script, _ := Join(modules, "script/main.js") // it is all embedded
	return script
}

// Types are the script's TypeScript declarations.
//
//go:embed widget.d.ts
var Types string

//go:embed nearest.js
var nearestScript string
