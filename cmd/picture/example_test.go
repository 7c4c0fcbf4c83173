package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image/gif"
	"log"
	"net/url"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func Example() {
	var file bytes.Buffer
	spec := picture.Spec{Act: motion.Done, Size: 32, Seed: "agent-7", Theme: ink.Dark}
	if err := spec.Encode(context.Background(), &file, picture.GIF); err != nil {
		log.Fatal(err)
	}
	g, err := gif.DecodeConfig(&file)
	fmt.Println(g.Width, g.Height, err)
	// Output: 32 32 <nil>
}

func ExampleParse() {
	spec, err := picture.Parse(url.Values{"state": {"working"}, "size": {"24"}})
	fmt.Println(spec.Act, spec.Size, err)
	_, err = picture.Parse(url.Values{"size": {"4"}})
	fmt.Println(err)
	// Output:
	// working 24 <nil>
	// size: bad value "4" (want a whole number from 8 to 2048)
}

func ExampleSpec_Resolve() {
	p, err := picture.Spec{Act: motion.Done, Preset: picture.Slack}.Resolve(picture.GIF)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Frames, "frames of", p.Avatar.Side(), "px, in at most", p.MaxBytes(), "bytes")
	// Output: 50 frames of 128 px, in at most 127999 bytes
}
