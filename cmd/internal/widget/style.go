package widget

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/buddy-avatar/buddy/motion"
)

// Style returns widget.css, which gives the element its box before it is defined.
// Only some browsers can read a length from an attribute, so the usual sizes are listed.
func Style() string {
	script, _ := modules.ReadFile("script/style.js") // it is embedded
	box := regexp.MustCompile("BOX_STYLE = `([^`]*)`").FindSubmatch(script)[1]
	var style strings.Builder
	rule := func(selector, size string) {
		fmt.Fprintf(&style, ":where(buddy-avatar%s:not(:defined)) { contain-intrinsic-inline-size: %s }\n", selector, size)
	}
	fmt.Fprintf(&style, ":where(buddy-avatar:not(:defined, [hidden])) { %s }\n", box)
	rule("", "64px")
	style.WriteString("@supports (width: attr(size px)) {\n")
	rule("", "attr(size px, 64px)")
	style.WriteString("}\n")
	for size := motion.MinSize; size <= 512; size++ {
		if size <= 32 || size <= 128 && size%4 == 0 || size%16 == 0 || size%20 == 0 {
			rule(fmt.Sprintf(`[size="%d"]`, size), fmt.Sprintf("%dpx", size))
		}
	}
	return style.String()
}
