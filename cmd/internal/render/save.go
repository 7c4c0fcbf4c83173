package render

import (
	"cmp"
	"context"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/check"
	"github.com/buddy-avatar/buddy/golden"
)

// Save writes the file and any folders it needs, and reports whether it did. A
// file that already shows the same is left alone, so that another version of an
// encoder changes nothing in a repository.
func (d Drawn) Save(ctx context.Context) (written bool, err error) {
	if d.Compare(ctx).OK() || ctx.Err() != nil {
		return false, ctx.Err()
	}
	err = atomicfile.WriteBytes(d.Path, d.Data)
	return err == nil, err
}

// Compare compares the file on disk with what was drawn. One that is over the
// picture's max-bytes or its preset's limit fails, whatever it shows.
func (d Drawn) Compare(ctx context.Context) golden.Result {
	limit := int64(maxHeldBytes)
	if p := d.Picture; !p.sprites || d.Path == p.Out { // an atlas does not count
		limit = cmp.Or(p.byteLimit(), limit)
	}
	return check.File(ctx, d.Path, d.Data, limit)
}
