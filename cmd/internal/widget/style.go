package widget

import (
	"fmt"
	"regexp"

	"github.com/buddy-avatar/buddy/motion"
)

// Style returns widget.css, which gives the element its box before it is defined.
// Only some browsers can read a length from an attribute, so the usual sizes are listed.
func Style() string {
	script, _ := modules.ReadFile("script/style.js") // it is embedded
	box := regexp.MustCompile("BOX_STYLE = `([^`]*)`").FindSubmatch(script)[1]
	rule := func(selector, size string) string {
		return fmt.Sprintf(":where(buddy-avatar%s:not(:defined)) { contain-intrinsic-inline-size: %s }\n", selector, size)
	}
	style := fmt.Sprintf(":where(buddy-avatar:not(:defined, [hidden])) { %s }\n", box) + rule("", "64px") +
		"@supports (width: attr(size px)) {\n" + rule("", "attr(size px, 64px)") + "}\n"
	for size := motion.MinSize; size <= 512; size++ {
		if size <= 32 || size <= 128 && size%4 == 0 || size%16 == 0 || size%20 == 0 {
			style += rule(fmt.Sprintf(`[size="%d"]`, size), fmt.Sprintf("%dpx", size))
		}
	}
	return style
}
