// Gif writes a seeded avatar for a dark page to standard output.
package main

import (
	"context"
	"log"
	"os"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func main() {
	spec := picture.Spec{Act: motion.Done, Size: 128, Seed: "agent-7", Theme: ink.Dark}
	if err := spec.Encode(context.Background(), os.Stdout, picture.GIF); err != nil {
		log.Fatal(err)
	}
}
