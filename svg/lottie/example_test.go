package lottie_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/color"
	"log"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/svg/lottie"
)

func ExampleEncode() {
	avatar, err := motion.NewAvatar(motion.Options{Size: 128})
	if err != nil {
		log.Fatal(err)
	}
	animations := []lottie.Animation{
		{Name: "busy", Clip: avatar.Play(motion.Working).Loop(50)},
		{Name: "stuck", Clip: avatar.Play(motion.Blocked).Loop(50)},
	}
	var file bytes.Buffer
	if err := lottie.Encode(context.Background(), &file, animations, &lottie.Options{Ink: color.NRGBA{R: 0xff}}); err != nil {
		log.Fatal(err)
	}

	var read struct{ Markers json.RawMessage }
	if err := json.Unmarshal(file.Bytes(), &read); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", read.Markers)
	// Output: [{"cm":"busy","tm":0,"dr":230},{"cm":"stuck","tm":231,"dr":50}]
}
