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
	"stroke", "stroke-opacity", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-dasharray", "stroke-dashoffset",
}

// A block is the declarations of a rule or of a style attribute.
type block struct{ normal, important map[string]string }

// onlySets reports whether b sets no property but the given ones.
func (b block) onlySets(names ...string) bool {
	set := slices.AppendSeq(slices.Collect(maps.Keys(b.normal)), maps.Keys(b.important))
	return !slices.ContainsFunc(set, func(name string) bool { return !slices.Contains(names, name) })
}

type rule struct {
	selector
	block
}

// In tests of one selector on one element, of which the most take about a second.
const declarationWork, maxStyleWork = 20, 30_000_000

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
	work := 0
	for _, e := range d.all {
		e.traits = map[string]bool{"*": true, e.name: true, "#" + e.attrs["id"]: true, ":root": e == d.root}
		for class := range strings.FieldsSeq(e.attrs["class"]) {
			e.traits["."+class] = true
		}
		important := map[string]string{}
		apply := func(b block) {
			maps.Copy(e.attrs, b.normal)
			maps.Copy(important, b.important)
			work += declarationWork * (len(b.normal) + len(b.important))
		}
		for _, r := range rules {
			if r.matches(e) {
				apply(r.block)
			}
			if work += 1 + MaxDepth*(len(r.chains)-1); work > maxStyleWork {
				return errors.New("the style sheets set too much on too many elements: export with presentation attributes")
			}
		}
		if style := e.attrs["style"]; style != "" {
			apply(readBlock(css.NewParser(parse.NewInputString(style), true)))
		}
		maps.Copy(e.attrs, important)
		for _, name := range properties {
			if value := e.attrs[name]; strings.HasPrefix(value, "var(") {
				e.attrs[name] = cmp.Or(e.variable(value), value)
			}
		}
	}
	return nil
}

// variable returns what a value such as var(--brand, red) stands for on e, if anything.
func (e *element) variable(value string) string {
	for range MaxDepth { // one may name another, or itself
		call, ok := strings.CutPrefix(value, "var(")
		if !ok {
			return value
		}
		name, fallback, _ := strings.Cut(strings.TrimSuffix(call, ")"), ",")
		value = ""
		for owner := e; owner != nil && value == ""; owner = owner.parent {
			value = owner.attrs[strings.TrimSpace(name)]
		}
		value = cmp.Or(value, strings.TrimSpace(fallback))
	}
	return ""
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
				for _, text := range selectors {
					s, err := parseSelector(text)
					if err != nil && b.onlySets("color", "font-size", "text-anchor") {
						continue // most likely for the text of a web page
					}
					if err != nil {
						return nil, err
					}
					if rules = append(rules, rule{s, b}); len(rules) > MaxSelectors {
						return nil, fmt.Errorf("over the limit of %d selectors", MaxSelectors)
					}
				}
			}
			selectors = nil
		}
	}
}

// readBlock reads to the end of a block, skipping bad declarations as CSS says.
func readBlock(parser *css.Parser) block {
	b := block{map[string]string{}, map[string]string{}}
	for {
		grammar, _, name := parser.Next()
		if grammar == css.EndRulesetGrammar || grammar == css.ErrorGrammar && !parser.HasParseError() {
			return b
		}
		if grammar == css.CustomPropertyGrammar || grammar == css.DeclarationGrammar && slices.Contains(properties[:], string(name)) {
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
