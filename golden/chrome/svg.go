package chrome

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// One screenshot holds a sheet of documents: up to sheetSide pixels square,
// unless a single one is larger, and up to sheetDocuments of them.
const (
	sheetSide      = 4096
	sheetDocuments = 512
)

// DrawSVG draws each UTF-8 document as an <img> of the given size in pixels
// would, over a background, or none if that is nil. Many share one screenshot,
// whose cost would otherwise dwarf the drawing. Each image's bounds are its
// place in that screenshot.
func (b *Browser) DrawSVG(documents [][]byte, size image.Point, background color.Color) ([]image.Image, error) {
	if err := (Shot{}).checkSize(float64(size.X), float64(size.Y)); err != nil {
		return nil, fmt.Errorf("chrome: %w", err)
	}
	if background == nil {
		background = color.Transparent
	}
	columns := max(min(sheetSide/size.X, len(documents)), 1)
	capacity := min(columns*max(sheetSide/size.Y, 1), sheetDocuments)
	images := make([]image.Image, 0, len(documents))
	for first := 0; first < len(documents); first += capacity {
		batch := documents[first:min(first+capacity, len(documents))]
		rows := (len(batch) + columns - 1) / columns
		sheet, err := b.drawSheet(batch, first, size, Shot{Width: columns * size.X, Height: rows * size.Y, Background: background})
		if err != nil {
			return nil, fmt.Errorf("chrome: drawing SVG: %w", err)
		}
		for i := range batch {
			corner := image.Pt(i%columns*size.X, i/columns*size.Y)
			images = append(images, sheet.SubImage(image.Rectangle{corner, corner.Add(size)}))
		}
	}
	return images, nil
}

// A sheet is any of the image types that image/png returns.
type sheet interface {
	SubImage(image.Rectangle) image.Image
}

func (b *Browser) drawSheet(documents [][]byte, first int, size image.Point, shot Shot) (sheet, error) {
	texts := make([]string, len(documents))
	for i, d := range documents {
		texts[i] = string(bytes.TrimPrefix(d, []byte("\ufeff")))
	}
	var screenshot page.CaptureScreenshotResult
	// Opening a tab would take as long as drawing hundreds of small documents.
	b.drawing.Lock()
	defer b.drawing.Unlock()
	err := b.inTime(func(ctx context.Context) (err error) {
		if err := shot.emulate(ctx); err != nil {
			return err
		}
		if _, err := call[bool](ctx, topFrame, "(() => {"+tileScript+"return tile})()", texts, size.X, size.Y, first); err != nil {
			return err
		}
		screenshot, err = chromedp.Call(ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
		return err
	})
	if err != nil {
		return nil, err
	}
	m, err := png.Decode(bytes.NewReader(screenshot.Data))
	if err != nil {
		return nil, err
	}
	if got := m.Bounds().Size(); got != image.Pt(shot.Width, shot.Height) {
		return nil, fmt.Errorf("the screenshot is %dx%d, not %dx%d", got.X, got.Y, shot.Width, shot.Height)
	}
	return m.(sheet), nil
}
