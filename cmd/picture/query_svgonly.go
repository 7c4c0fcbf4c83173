//go:build svgonly

package picture

// A Query is url.Values without its package, which would link net/netip.
type Query = map[string][]string
