package outline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// properties lists those that bear on a body.
var properties = [...]string{
	"display", "visibility", "opacity", "overflow", "clip-path", "clip-rule", "mask", "mask-image", "mask-type",
	"filter", "color", "stop-color", "stop-opacity", "paint-order", "font-size", "text-anchor",
	"transform", "transform-origin", "transform-box", "vector-effect",
	"fill", "fill-opacity", "fill-rule", "marker", "marker-start", "marker-mid", "marker-end",
	"stroke", "stroke-opacity", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-dasharray",
}

// A block is the declarations of a rule or of a style attribute.
type block struct{ normal, important map[string]string }

// onlySets reports whether b sets no property but the given ones.
func (b block) onlySets(names ...string) bool {
	set := slices.AppendSeq(slices.Collect(maps.Keys(b.normal)), maps.Keys(b.important))
	return !slices.ContainsFunc(set, func(name string) bool { return !slices.Contains(names, name) })
}

type rule struct {
	needs       []string // such as path, .logo and #mark
	specificity int
	block
}

// applyStyles writes what style sheets and style attributes say over the
// elements' attributes.
func (d *document) applyStyles() error {
	var rules []rule
	for _, e := range d.all {
		if e.name == "style" {
			var err error
			if rules, err = appendRules(rules, string(e.text)); err != nil {
				return e.errorf("%w", err)
			}
		}
	}
	slices.SortStableFunc(rules, func(a, b rule) int { return cmp.Compare(a.specificity, b.specificity) })
	for _, e := range d.all {
		has := map[string]bool{"*": true, e.name: true, "#" + e.attrs["id"]: true, ":root": e == d.root}
		for class := range strings.FieldsSeq(e.attrs["class"]) {
			has["."+class] = true
		}
		important := map[string]string{}
		apply := func(b block) {
			maps.Copy(e.attrs, b.normal)
			maps.Copy(important, b.important)
		}
		for _, r := range rules {
			if !slices.ContainsFunc(r.needs, func(need string) bool { return !has[need] }) {
				apply(r.block)
			}
		}
		if style := e.attrs["style"]; style != "" {
			apply(readBlock(css.NewParser(parse.NewInputString(style), true)))
		}
		maps.Copy(e.attrs, important)
	}
	return nil
}

// appendRules appends a sheet's rules, but for those inside @media and its like.
func appendRules(rules []rule, sheet string) ([]rule, error) {
	parser := css.NewParser(parse.NewInputString(sheet), false)
	var selectors []string
	for nesting := 0; ; {
		switch grammar, _, name := parser.Next(); grammar {
		case css.ErrorGrammar:
			if !errors.Is(parser.Err(), io.EOF) {
				return nil, errors.New("the style sheet is not valid CSS")
			}
			return rules, nil
		case css.AtRuleGrammar:
			if string(name) == "@import" {
				return nil, errors.New("@import is not supported: put the styles in the file")
			}
		case css.BeginAtRuleGrammar:
			nesting++
		case css.EndAtRuleGrammar:
			nesting--
		case css.QualifiedRuleGrammar:
			selectors = append(selectors, tokenText(parser))
		case css.BeginRulesetGrammar:
			selectors = append(selectors, strings.Split(tokenText(parser), ",")...)
			if b := readBlock(parser); nesting == 0 && len(b.normal)+len(b.important) > 0 {
				for _, selector := range selectors {
					r, err := newRule(strings.TrimSpace(selector), b)
					if err != nil && b.onlySets("color", "font-size", "text-anchor") {
						continue // most likely for the text of a web page
					}
					if err != nil {
						return nil, err
					}
					if rules = append(rules, r); len(rules) > MaxSelectors {
						return nil, fmt.Errorf("over the limit of %d selectors", MaxSelectors)
					}
				}
			}
			selectors = nil
		}
	}
}

func newRule(selector string, b block) (rule, error) {
	r := rule{block: b}
	for rest := selector; rest != ""; {
		end := 1 + strings.IndexAny(rest[1:]+".", ".#:")
		need := rest[:end]
		switch {
		case strings.ContainsAny(need, " >+~[(\\"), need[0] == ':' && need != ":root" && need != ":hover", len(r.needs) == 8:
			return r, fmt.Errorf("the selector %.60q is not supported (want a tag, .class or #id)", selector)
		case need[0] == '#':
			r.specificity += 100
		case need[0] == '.' || need[0] == ':':
			r.specificity += 10
		case need != "*":
			r.specificity++
		}
		r.needs, rest = append(r.needs, need), rest[end:]
	}
	return r, nil
}

// readBlock reads to the end of a block, skipping bad declarations as CSS says.
func readBlock(parser *css.Parser) block {
	b := block{map[string]string{}, map[string]string{}}
	for {
		grammar, _, name := parser.Next()
		if grammar == css.EndRulesetGrammar || grammar == css.ErrorGrammar && !parser.HasParseError() {
			return b
		}
		if grammar == css.DeclarationGrammar && slices.Contains(properties[:], string(name)) {
			if value, important := strings.CutSuffix(tokenText(parser), "!important"); important {
				b.important[string(name)] = strings.TrimSpace(value)
			} else {
				b.normal[string(name)] = value
			}
		}
	}
}

func tokenText(parser *css.Parser) string {
	var text []byte
	for _, token := range parser.Values() {
		text = append(text, token.Data...)
	}
	return strings.TrimSpace(string(text))
}
