// Package playground is the page at /playground, for trying avatars out. It is
// made of the widget and the picture routes, and has no other help from the server.
package playground

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

//go:embed index.html
var index string

//go:embed page/*.js page/*.css
var files embed.FS

// Files returns the page and its scripts and styles, by their paths on the server.
func Files() map[string]string {
	all := map[string]string{"/playground": index, "/playground/catalogue.js": catalogue()}
	names, _ := fs.Glob(files, "page/*") // the pattern is well formed
	for _, name := range names {
		content, _ := files.ReadFile(name) // it was just listed
		all["/playground/"+path.Base(name)] = string(content)
	}
	return all
}

// catalogue returns the module that page/catalogue.d.ts describes. Filling in the
// page with html/template would keep the linker from dropping unused methods.
func catalogue() string {
	lists := map[string][]map[string]string{
		"states": named(motion.States()), "moods": named(motion.Moods()), "shapes": named(geometry.BodyNames()),
	}
	for _, i := range ink.All() {
		lists["inks"] = append(lists["inks"], map[string]string{"name": i.Name, "hex": ink.Hex(i.Color)})
	}
	text, _ := json.Marshal(lists) // they are only strings
	return fmt.Sprintf("export const FPS = %d;\nexport const lists = %s;\n", sprite.DefaultFPS, text)
}

func named[T any](values []T) (items []map[string]string) {
	for _, v := range values {
		items = append(items, map[string]string{"name": fmt.Sprint(v)})
	}
	return items
}
