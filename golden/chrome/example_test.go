package chrome_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/buddy-avatar/buddy/golden/chrome"
)

func Example() {
	browser, err := chrome.Start(context.Background(), chrome.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer browser.Close()

	dot := []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>`)
	images, err := browser.DrawSVG([][]byte{dot}, image.Pt(24, 24), nil)
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(images[0].At(12, 12))
}
