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

func ExampleAnimation() {
	const ms = time.Millisecond
	hop := &motion.Animation{
		Name: "hop", Length: 900 * ms,
		Body:  motion.Body{Y: motion.Keys{{}, {At: 300 * ms, To: -0.3, Ease: motion.Out}, {At: 600 * ms, Ease: motion.In}}},
		Eyes:  motion.Eyes{Expression: []motion.Key[motion.Expression]{{To: motion.Smile}}},
		Props: []motion.Prop{{Kind: motion.Ring, Radius: motion.Const(1.35), Sweep: motion.Progress{To: 1}}},
	}
	if err := motion.Check(hop); err != nil {
		log.Fatal(err)
	}
	avatar, err := motion.NewAvatar(motion.Options{Inputs: motion.Inputs{Progress: motion.Given(0.4)}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(avatar.Play(hop).Loop(50).Frames, "frames")
	// Output: 45 frames
}
