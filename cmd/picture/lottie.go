//go:build !svgonly

package picture

import (
	"io"

	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/svg/lottie"
)

// The formats that native apps play. Unless an act is asked for, Lottie and
// DotLottie hold all six states, each under a marker. TGS is a Telegram sticker,
// and keeps to that preset whether or not it is asked for.
var (
	Lottie = &Format{
		Name: "lottie", extensions: []string{".json"}, ContentType: "application/json", Vector: true, markers: true,
		moving: encodeLottie,
	}
	DotLottie = &Format{
		Name: "dotlottie", extensions: []string{".lottie"}, ContentType: "application/zip+dotlottie", Vector: true, markers: true,
		moving: encodeDotLottie,
	}
	TGS = &Format{
		Name: "tgs", extensions: []string{".tgs"}, ContentType: "application/x-tgsticker", Vector: true, preset: telegramSticker,
		moving: encodeTGS,
	}
)

// telegramSticker is what [Telegram] asks of a TGS. A side of 100 is a pack's icon.
var telegramSticker = &Preset{
	name: "telegram", moving: []string{"tgs"}, side: 512, scale: 2, sides: []int{512, 100},
	maxBytes: lottie.MaxStickerBytes, emojiBytes: 32_000, maxLength: lottie.MaxStickerLength, fitTo: lottie.MaxStickerLength,
	maxFPS: lottie.StickerRate, exactFPS: true,
}

func (e *encoder) lottieOptions() *lottie.Options {
	return &lottie.Options{Ink: e.Ink, Background: e.Background, Size: e.Avatar.Size, Label: e.Label}
}

func (e *encoder) lottieAnimations() (all []lottie.Animation) {
	for _, a := range e.animations {
		all = append(all, lottie.Animation{Name: a.Name, Clip: a.Clip})
	}
	return all
}

func encodeLottie(e *encoder, w io.Writer) error {
	return lottie.Encode(e.ctx, w, e.lottieAnimations(), e.lottieOptions())
}

func encodeDotLottie(e *encoder, w io.Writer) error {
	o := e.lottieOptions()
	for _, theme := range []ink.Theme{ink.Light, ink.Dark} {
		behind := e.Background
		if behind.A == 0 {
			behind = theme.Background()
		}
		o.Themes = append(o.Themes, lottie.Theme{Name: theme.String(), Ink: e.InkOn(behind)})
	}
	return lottie.EncodeArchive(e.ctx, w, e.lottieAnimations(), o)
}

func encodeTGS(e *encoder, w io.Writer) error {
	o := e.lottieOptions()
	o.Size, o.MaxBytes = e.clip.Side, int(e.MaxBytes())
	return lottie.EncodeSticker(e.ctx, w, e.clip, o)
}
