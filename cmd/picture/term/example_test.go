package term_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/cmd/picture/term"
	"github.com/buddy-avatar/buddy/motion"
)

func ExampleAvatar_Frame() {
	avatar, err := term.New(picture.Spec{Act: motion.Blocked, Size: 12}, term.NoColor)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.ReplaceAll(avatar.Frame(0), " ", "."))
	// Output:
	// ............
	// .....██.....
	// .....██.....
	// .....▀▀.....
	// ............
	// ............
}
