package outline_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/buddy-avatar/buddy/geometry/outline"
)

func Example() {
	const heart = `<svg viewBox="0 0 24 24"><path d="M12 21 3 12a6 6 0 0 1 9-8 6 6 0 0 1 9 8z"/></svg>`
	body, err := outline.Read(strings.NewReader(heart))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("eyes at %.0f%% of full size\n", 100*body.Face().EyeSize) // body goes in motion.Options

	_, err = outline.Read(strings.NewReader(`<svg><text>ACME</text></svg>`))
	fmt.Println(err)
	// Output:
	// eyes at 84% of full size
	// line 1: <text>: text is not supported: convert it to paths
}
