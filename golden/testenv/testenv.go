// Package testenv has moved to golden/testdata/testenv.
package testenv

import "github.com/buddy-avatar/buddy/golden/testdata/testenv"

// These stay until their last importer has moved.
var (
	Need         = testenv.Need
	ReferenceDir = testenv.ReferenceDir
)
