package geometry

import (
	"image"
	"testing"
)

func TestCropLeavesThePaddingRoundEveryFrame(t *testing.T) {
	clip := Clip{Side: 100, Frames: 2, Draw: func(s *Scene, frame int) {
		s.Reset(100)
		left := int32(10+30*frame) * Subpixels
		box := Box{Vertex{left, 20 * Subpixels}, Vertex{left + 10*Subpixels, 40 * Subpixels}}
		s.Add(Shape{Polygon: s.Rectangle(box), Paint: Paint{Kind: LinearPaint, From: box.Min, To: box.Max}, Alpha: 0xff})
	}}
	for padding, want := range map[float64]image.Rectangle{0: image.Rect(0, 25, 100, 75), 0.1: image.Rect(10, 30, 90, 70)} {
		cropped := clip
		Crop(padding, &cropped)
		first, second := cropped.Scene(0).Shapes[0].Polygon, cropped.Scene(1).Shapes[0].Polygon
		if got := append(first, second...).Bounds().Pixels(); got != want {
			t.Errorf("padding %v draws in %v, want %v", padding, got, want)
		}
		if shape := cropped.Scene(1).Shapes[0]; (Box{shape.Paint.From, shape.Paint.To}) != shape.Polygon.Bounds() {
			t.Errorf("padding %v leaves the gradient behind", padding)
		}
	}
}
