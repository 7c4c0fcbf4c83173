package manifest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/check"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/golden"
)

// Save writes the file and any folders it needs, and reports whether it did. A
// file that already shows the same is left alone, so that another version of an
// encoder changes nothing in a repository.
func (d Drawn) Save(ctx context.Context) (written bool, err error) {
	if d.Compare(ctx).OK() || ctx.Err() != nil {
		return false, ctx.Err()
	}
	if err := CheckOverwrite(d.Picture.Picture); err != nil {
		return false, err
	}
	err = atomicfile.WriteBytes(d.Path, d.Data)
	return err == nil, err
}

// CheckOverwrite returns an error if writing p would destroy someone's work: a
// JSON file that is no Lottie, or the files of a pet that buddy did not draw.
func CheckOverwrite(p *picture.Picture) error {
	has := func(path, mark string) bool {
		text, _ := os.ReadFile(path)
		return bytes.Contains(text, []byte(mark))
	}
	filled := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular() && info.Size() > 0
	}
	first := p.Path(0)
	switch {
	case p.Format == picture.Lottie && filled(first) && (!has(first, `"layers"`) || !has(first, `"fr"`)):
		return fmt.Errorf("%s is not a Lottie file (name another, or delete it)", first)
	case !p.IsPet() || filled(first) && has(first, picture.PetMark):
		return nil
	}
	for file := range p.Files() {
		if filled(p.Path(file)) {
			return fmt.Errorf("%s was not written by buddy (name another folder, or delete it)", p.Path(file))
		}
	}
	return nil
}

// Compare compares the file on disk with what was drawn. One that is over the
// picture's max-bytes or its preset's limit fails, whatever it shows.
func (d Drawn) Compare(ctx context.Context) golden.Result {
	limit := int64(maxHeldBytes)
	if p := d.Picture; !p.spec.Atlas || d.Path == p.Out { // an atlas does not count
		limit = cmp.Or(p.MaxBytes(), limit)
	}
	return check.File(ctx, d.Path, d.Data, limit)
}

// Leftovers returns the files that carry on p's numbering past its last frame,
// which a player would take for part of the loop. They are never deleted, since
// nothing shows that buddy drew them.
func Leftovers(p *picture.Picture) (paths []string) {
	for frame := p.Frames; p.Numbered(); frame++ {
		if _, err := os.Lstat(p.Path(frame)); err != nil {
			break
		}
		paths = append(paths, p.Path(frame))
	}
	return paths
}
