// Package render turns options into picture files.
//
// Options have one vocabulary, [Options], whether they come as flags, as a URL
// query or as the keys of a [Manifest]. [New] checks them against each other
// and against a [Format], and returns a [Picture] that is ready to draw.
//
// A new option is a field of options and a row of the vocabulary. A new format
// is a row of the formats and a function that encodes it.
package render
