//go:build unix

package main

import "time"

func init() {
	suites["widget"] = suite{"200 avatars of 24 px at 2x, beside inline SVG in requestAnimationFrame", benchWidget}
	suites["odd-widget"] = suite{"Six avatars at odd sizes and pixel ratios, beside inline SVG", benchOddWidget}
}

const listRows = 200

func benchWidget(b *bench) error {
	return b.withLists(func(l *lists) error {
		for _, view := range []listView{{columns: 1, lines: 27, size: 24, ratio: 2}, {columns: 8, lines: 25, size: 24, ratio: 2}} {
			view.rows = listRows
			if err := l.compare(view, 4*time.Second, inlineDesign, spriteDesign, design{`buddy's sprites, renderer="svg"`, "player=sprites&renderer=svg"}); err != nil {
				return err
			}
		}
		return nil
	})
}

func benchOddWidget(b *bench) error {
	return b.withLists(func(l *lists) error {
		table("px", "Ratio", "main thread ms/s", "all processes ms/s", "frames/s", "inline SVG's main thread", "inline SVG's processes")
		for _, view := range []listView{{size: 17, ratio: 1.25}, {size: 17, ratio: 2.625}, {size: 100, ratio: 1.5}, {size: 333, ratio: 1.1}} {
			view.rows, view.columns, view.lines = listRows, 3, 2
			ours, fps, err := l.measure(view, spriteDesign, 2*time.Second)
			if err != nil {
				return err
			}
			inline, _, err := l.measure(view, inlineDesign, 2*time.Second)
			if err != nil {
				return err
			}
			row("%d | %v | %.1f | %.0f | %.1f | %.1f | %.0f", view.size, view.ratio, ms(ours.mainThread), ms(ours.browser), fps, ms(inline.mainThread), ms(inline.browser))
		}
		return nil
	})
}
