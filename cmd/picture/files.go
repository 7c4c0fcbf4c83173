package picture

import (
	"fmt"
	"path/filepath"
	"unicode"
)

// atlasSuffix is added to a sprite sheet's whole name to name its JSON. Replacing
// the extension would have package.png overwrite package.json.
const atlasSuffix = ".json"

// The files of a pet. Its JSON comes first, since that marks the folder as buddy's.
const petJSONFile, petSheetFile = 0, 1

// Files returns how many files p is: one, or a sheet and its JSON, or a file for
// each frame.
func (p *Picture) Files() int {
	switch {
	case p.numbered():
		return p.Frames
	case p.spec.Atlas || p.pet():
		return 2
	}
	return 1
}

// Path returns the name of one of p's files, counting from 0. For numbered frames
// it carries on past the last.
func (p *Picture) Path(file int) string {
	switch {
	case p.numbered():
		return p.numbering.path(file)
	case p.spec.Atlas && file == 1:
		return p.name + atlasSuffix
	case p.pet() && file == petJSONFile:
		return filepath.Join(p.name, "pet.json")
	case p.pet():
		return filepath.Join(p.name, "spritesheet"+p.Format.Extension())
	}
	return p.name
}

// IsPet reports whether p is a folder for [CodexPet].
func (p *Picture) IsPet() bool { return p.pet() }

// Numbered reports whether p is a file for each frame.
func (p *Picture) Numbered() bool { return p.numbered() }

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
