//go:build !svgonly

package picture

import "net/url"

// A Query is options by name, as a URL gives them.
type Query = url.Values
