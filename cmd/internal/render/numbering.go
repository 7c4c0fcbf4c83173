package render

import (
	"fmt"
	"os"
	"path/filepath"
	"unicode"
)

// A numbering names a file for each frame.
type numbering struct {
	before, after string
	digits        int
}

// numberingIn finds a frame number, %d or %04d, in the last element of path. A
// letter after it makes it ordinary text, as in "100%done.png".
func numberingIn(path string) *numbering {
	_, name := filepath.Split(path)
	for i := len(path) - len(name); i < len(path); i++ {
		if path[i] != '%' {
			continue
		}
		n, rest := numbering{before: path[:i]}, path[i+1:]
		if rest != "" && rest[0] == '0' {
			rest = rest[1:]
		}
		if rest != "" && rest[0] >= '1' && rest[0] <= '9' {
			n.digits, rest = int(rest[0]-'0'), rest[1:]
		}
		if rest == "d" || len(rest) > 1 && rest[0] == 'd' && !unicode.IsLetter(rune(rest[1])) {
			n.after = rest[1:]
			return &n
		}
	}
	return nil
}

func (n *numbering) path(frame int) string {
	return fmt.Sprintf("%s%0*d%s", n.before, n.digits, frame, n.after)
}

// Leftovers returns the files that carry on p's numbering past its last frame,
// which a player would take for part of the loop. They are never deleted, since
// nothing shows that buddy drew them.
func (p *Picture) Leftovers() (paths []string) {
	for frame := p.Frames(); p.numbered(); frame++ {
		if _, err := os.Lstat(p.Path(frame)); err != nil {
			break
		}
		paths = append(paths, p.Path(frame))
	}
	return paths
}
