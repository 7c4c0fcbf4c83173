package motion_test

import (
	"fmt"
	"log"
	"time"

	"github.com/buddy-avatar/buddy/motion"
)

func Example() {
	avatar, err := motion.NewAvatar(motion.Options{Size: 24})
	if err != nil {
		log.Fatal(err)
	}
	done := avatar.Play(motion.Done)
	fmt.Println(done.Length(), "in", done.Loop(50).Frames, "frames")
	fmt.Println(len(done.Pose(2*time.Second).Ribbons), "ribbons after two seconds")

	change := done.Then(2*time.Second, avatar.Play(motion.Idle))
	fmt.Println("idle again in", change.Length())
	// Output:
	// 6.2s in 310 frames
	// 9 ribbons after two seconds
	// idle again in 360ms
}
