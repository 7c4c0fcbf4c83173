package vitals

import (
	"image"
	"image/color"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/raster/sheet"
)

// The card's measures, in pixels at scale 1.
const (
	cardWidth   = 560
	margin      = 28
	left, right = margin, cardWidth - margin
	avatarSide  = 84
)

// A painter draws a card into one scene, from the top down.
type painter struct {
	scene              geometry.Scene
	scale, y           float64
	page, strong, soft color.NRGBA
	avatar             []raster.Cell
}

// Picture returns the report's card in English. The scale is from
// [motion.MinScale] to [motion.MaxScale]. Pixels are the same on every processor.
func (r *Report) Picture(theme ink.Theme, scale float64) (*image.NRGBA, error) {
	avatar, err := motion.NewAvatar(motion.Options{Size: avatarSide, Scale: scale})
	if err != nil {
		return nil, err
	}
	p := &painter{scale: scale, page: theme.Background(), strong: rgb(0x1b1d22), soft: rgb(0x676b73)}
	if theme == ink.Dark {
		p.strong, p.soft = rgb(0xeceef2), rgb(0x969ba5)
	}
	c := r.card(english())
	p.heading(c.Title, c.Subtitle)
	if c.Verdict != nil {
		if err := p.verdict(c.Verdict, avatar); err != nil {
			return nil, err
		}
	}
	p.dials(c.Dials)
	p.facts(c.Facts)
	p.programs(c.Busiest, c.Programs)
	p.rule(24)
	p.y += 26
	p.text("Read at "+c.Time.Format("15:04:05 MST on 2 January 2006"), style{12, false, p.soft}, left, right, flushLeft)
	return p.paint(p.y + 20), nil
}

// paint cuts the card out of its scene, which is square, and adds the avatar.
func (p *painter) paint(height float64) *image.NRGBA {
	film := &raster.Film{Width: p.px(cardWidth), Height: p.px(height), Frames: 1, Background: p.page, Cells: p.avatar}
	p.scene.Side = max(film.Width, film.Height)
	still := geometry.Clip{Side: p.scene.Side, Frames: 1, Draw: func(dst *geometry.Scene, _ int) {
		dst.Reset(p.scene.Side)
		dst.Shapes = append(dst.Shapes, p.scene.Shapes...)
	}}
	film.Backdrop = raster.NewFilm(still, p.strong, p.page).Image(0).SubImage(film.Bounds()).(*image.NRGBA)
	return film.Image(0)
}

func (p *painter) heading(title, subtitle string) {
	p.y = 43
	p.text(title, style{19, true, p.strong}, left, right, flushLeft)
	if subtitle != "" {
		p.y += 21
		p.text(subtitle, style{13, false, p.soft}, left, right, flushLeft)
	}
}

func (p *painter) verdict(v *verdict, avatar *motion.Avatar) error {
	const height, textLeft, badgeLeft, badgeRight = 88, left + avatarSide + 6, right - 86, right - 20
	mood, err := motion.ParseMood(v.Mood)
	if err != nil {
		return err
	}
	colors, top := v.Tier.appearance(), p.y+20
	middle := top + height/2
	p.box(left, top, right, top+height, 18, blend(p.page, colors.middle(), 0.11))
	at := image.Pt(p.px(left+4), p.px(middle-avatarSide/2))
	p.avatar = []raster.Cell{{At: at, Clip: avatar.Play(mood).Still(), Ink: colors.middle()}}

	p.box(badgeLeft, middle-24, badgeRight, middle+24, 14, colors.middle())
	onBadge := blend(colors.middle(), rgb(0), 0.84)
	p.y = middle + 3
	p.text(v.Score, style{23, true, onBadge}, badgeLeft, badgeRight, centred)
	p.y = middle + 16
	p.text("/ 100", style{10, true, onBadge}, badgeLeft, badgeRight, centred)

	if p.y = middle + 6; v.Note != "" {
		p.y = middle - 3
	}
	p.text(v.Text, style{17, true, p.strong}, textLeft, badgeLeft, flushLeft)
	p.y += 19
	p.text(v.Note, style{12, false, p.soft}, textLeft, badgeLeft, flushLeft)
	p.y = top + height
	return nil
}

func (p *painter) dials(dials []dial) {
	top := p.y + 26
	for i, d := range dials {
		width := float64((right - left) / len(dials))
		x := left + width*float64(i)
		d.draw(&p.scene, placed(pt(x+width/2, top+ringSide/2), p.scale))
		p.y = top + ringSide + 28
		p.text(d.Value, style{21, true, p.strong}, x, x+width, centred)
		p.y += 20
		p.text(d.Name, style{13, true, p.strong}, x, x+width, centred)
		p.y += 17
		p.text(d.Note, style{12, false, p.soft}, x, x+width, centred)
	}
}

func (p *painter) facts(facts []fact) {
	for i, f := range facts {
		if p.y += 26; i == 0 {
			p.y += 10
		}
		p.text(f.Name, style{13, false, p.soft}, left, right, flushLeft)
		p.text(f.Text, style{13, false, p.strong}, left+80, right, flushLeft)
	}
}

func (p *painter) programs(heading string, programs []program) {
	const pidRight, barLeft, barRight = 300, 324, right - 52
	if programs == nil {
		return
	}
	p.rule(24)
	p.y += 30
	small := style{12, false, p.soft}
	p.text(heading, style{13, true, p.strong}, left, right, flushLeft)
	p.text("PID", small, left, pidRight, flushRight)
	p.text("CPU", small, left, right, flushRight)
	for _, program := range programs {
		p.y += 26
		p.text(program.Name, style{13, false, p.strong}, left, pidRight-64, flushLeft)
		p.text(program.PID, small, left, pidRight, flushRight)
		p.text(program.CPU, style{13, true, p.strong}, left, right, flushRight)
		p.box(barLeft, p.y-8, barRight, p.y-2, 3, blend(p.page, grey, 0.16))
		if program.Bar > 0 {
			p.box(barLeft, p.y-8, barLeft+max(6, program.Bar*(barRight-barLeft)), p.y-2, 3, grey)
		}
	}
}

func (p *painter) rule(gap float64) {
	p.y += gap
	p.box(left, p.y, right, p.y+1, 0.5, blend(p.page, grey, 0.2))
}

func (p *painter) box(left, top, right, bottom, radius float64, c color.NRGBA) {
	var f figure
	f.box(left, top, right, bottom, radius)
	f.fill(&p.scene, placed(pt(0, 0), p.scale), geometry.Solid(c), 0xff)
}

type style struct {
	size   float64
	medium bool
	color  color.NRGBA
}

// Alignments are the share of the spare room that goes before a text.
const flushLeft, centred, flushRight = 0, 0.5, 1

// text writes a line on the baseline p.y, cut short if it does not fit.
func (p *painter) text(text string, s style, from, to, align float64) {
	room := p.px(to - from)
	outline, width := sheet.Line(text, s.size*p.scale, s.medium)
	for chars := []rune(text); width > room; {
		chars = chars[:min(len(chars)-1, len(chars)*room/width+1)]
		outline, width = sheet.Line(string(chars)+"…", s.size*p.scale, s.medium)
	}
	x := p.px(from) + geometry.Round(align*float64(room-width))
	figure(outline).fill(&p.scene, placed(pt(float64(x), float64(p.px(p.y))), 1), geometry.Solid(s.color), 0xff)
}

func (p *painter) px(length float64) int { return geometry.Round(length * p.scale) }
