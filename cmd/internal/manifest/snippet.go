package manifest

import (
	"fmt"
	"html"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// Snippets returns a <picture> element for each pair of a light and a dark
// picture. Two are a pair if their names differ only by "light" and "dark" or,
// failing that, if their options differ only in theme and background.
func (m *Manifest) Snippets() []string {
	darkOf, paired := map[*Picture]*Picture{}, map[*Picture]bool{}
	for _, likeness := range []func(*Picture) string{(*Picture).themelessName, (*Picture).themelessOptions} {
		darks := map[string]*Picture{}
		for _, p := range slices.Backward(m.Pictures) {
			if p.spec.Theme == ink.Dark && p.suitsImg() && !paired[p] {
				darks[likeness(p)] = p
			}
		}
		for _, p := range m.Pictures {
			if len(darks) == 0 || p.spec.Theme != ink.Light || !p.suitsImg() || darkOf[p] != nil {
				continue
			}
			if dark := darks[likeness(p)]; dark != nil && !paired[dark] {
				darkOf[p], paired[dark] = dark, true
			}
		}
	}
	var snippets []string
	for _, light := range m.Pictures {
		if dark := darkOf[light]; dark != nil {
			snippets = append(snippets, fmt.Sprintf(snippet, m.link(dark.Out), m.link(light.Out), html.EscapeString(light.Label), light.Width))
		}
	}
	return snippets
}

const snippet = `<picture>
  <source media="(prefers-color-scheme: dark)" srcset="%s">
  <img src="%s" alt="%s" width="%d">
</picture>`

// suitsImg reports whether p is something to put in an <img>.
func (p *Picture) suitsImg() bool {
	return strings.HasPrefix(p.Format.ContentType, "image/") && !p.Numbered() && p.Files() == 1 && p.Format != picture.ICO
}

func (p *Picture) themelessName() string {
	parts := strings.FieldsFunc(p.Out, func(c rune) bool { return strings.ContainsRune(`-_./\ `, c) })
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return strings.EqualFold(s, p.spec.Theme.String()) }), "/")
}

func (p *Picture) themelessOptions() string {
	parts := []string{p.Format.Name}
	for _, s := range p.settings {
		if !slices.Contains([]string{"out", "theme", "background", "max-bytes"}, s.name) {
			parts = append(parts, s.name+"="+s.value)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "\x00")
}

// link returns a path as a relative URL that is safe in src and in srcset, where
// spaces and commas would separate candidates. It starts from the working
// directory, where a README is, unless the manifest was named from outside it.
func (m *Manifest) link(path string) string {
	if !filepath.IsLocal(m.Path) {
		if inner, err := filepath.Rel(filepath.Dir(m.Path), path); err == nil {
			path = inner
		}
	}
	u := url.URL{Path: filepath.ToSlash(path)}
	return html.EscapeString(strings.ReplaceAll(u.String(), ",", "%2C"))
}
