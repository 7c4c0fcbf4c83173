package outline

import (
	"fmt"
	"slices"
	"strings"
)

// A selector picks elements by their tags, classes and ids, and by their ancestors'.
type selector struct {
	// chains are parted by spaces, and the compounds in each by >. A compound has
	// traits such as path, .logo and #mark.
	chains      [][][]string
	specificity int
}

const maxTraits = 8 // in a selector

func parseSelector(text string) (s selector, err error) {
	traits := 0
	for chain := range strings.FieldsSeq(text) { // the tokenizer leaves no space round >
		var compounds [][]string
		for rest := range strings.SplitSeq(chain, ">") {
			var compound []string
			for rest != "" {
				end := 1 + strings.IndexAny(rest[1:]+".", ".#:")
				trait := rest[:end]
				switch traits++; {
				case strings.ContainsAny(trait, "+~[(\\"), trait[0] == ':' && trait != ":root" && trait != ":hover", traits > maxTraits:
					return s, fmt.Errorf("the selector %.60q is not supported (want tags, .classes and #ids)", text)
				case trait[0] == '#':
					s.specificity += 100
				case trait[0] == '.' || trait[0] == ':':
					s.specificity += 10
				case trait != "*":
					s.specificity++
				}
				compound, rest = append(compound, trait), rest[end:]
			}
			compounds = append(compounds, compound)
		}
		s.chains = append(s.chains, compounds)
	}
	return s, nil
}

// matches needs no backtracking: the nearest ancestor that fits a chain leaves the
// most for the chains before it.
func (s *selector) matches(e *element) bool {
	for i, chain := range slices.Backward(s.chains) {
		above, ok := matchChain(chain, e)
		for !ok && e != nil && i < len(s.chains)-1 {
			e = e.parent
			above, ok = matchChain(chain, e)
		}
		if !ok {
			return false
		}
		e = above
	}
	return len(s.chains) > 0
}

// matchChain reports whether a chain ends at e, and returns the element above its start.
func matchChain(chain [][]string, e *element) (above *element, ok bool) {
	for _, compound := range slices.Backward(chain) {
		if e == nil || slices.ContainsFunc(compound, func(trait string) bool { return !e.traits[trait] }) {
			return nil, false
		}
		e = e.parent
	}
	return e, true
}
