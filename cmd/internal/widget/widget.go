// Package widget holds the <buddy-avatar> element, and writes it with its
// sprites as a folder for any web host.
package widget

import _ "embed" // for the scripts

// Script is the module that defines the element.
//
//go:embed widget.js
var Script string

// Types are the script's TypeScript declarations.
//
//go:embed widget.d.ts
var Types string

//go:embed nearest.js
var nearestScript string
