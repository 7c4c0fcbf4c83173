package chrome

import (
	"context"
	_ "embed" // for the scripts
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var (
	//go:embed clock.js
	clockScript string
	//go:embed settle.js
	settleScript string
	//go:embed locate.js
	locateScript string
	//go:embed tile.js
	tileScript string
)

// agent names the object through which we drive a frame.
const agent = `globalThis[Symbol.for("buddy shot")]`

// agentScript makes that object, before the page has any scripts of its own.
func agentScript(margin int) string {
	return fmt.Sprintf(`%s ??= (() => {%s%s%s
		const { requestAnimationFrame: nextFrame, setTimeout: nextTask, IntersectionObserver: Observer } = window;
		const clock = stopClock(), page = watchPage(%d, %q);
		seedRandom();
		return {
			...locator(Observer),
			advance: clock.advance,
			settle: () => ({ waits: page.settle(), rest: Math.min(clock.rest, 1e9) }),
			render: () => new Promise((done) => nextFrame(() => nextTask(done))),
			scroll: (top) => scrollTo({ top, behavior: "instant" }),
		};
	})()`, agent, clockScript, settleScript, locateScript, margin, stillStyle)
}

// topFrame stands for the top frame's context, whichever page it has.
const topFrame runtime.ExecutionContextID = 0

// call calls the function that an expression gives. What it throws becomes the error.
func call[T any](ctx context.Context, frame runtime.ExecutionContextID, function string, args ...any) (value T, err error) {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return value, err
	}
	type outcome struct {
		Value T      `json:"value"`
		Error string `json:"error"`
	}
	script := fmt.Sprintf("(async () => { try { return {value: await %s(...%s)} } catch (e) { return {error: e.message} } })()", function, list)
	out, err := chromedp.Run(ctx, chromedp.Evaluate[outcome](script, chromedp.EvalAwaitPromise, func(p *runtime.EvaluateParams) { p.ContextID = frame }))
	if out.Error != "" {
		err = errors.New(out.Error)
	}
	return out.Value, err
}
