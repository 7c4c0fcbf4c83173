package state

import "slices"

// A wait is something the agent needs from its user.
type wait struct {
	waitKey
	kind, tool string
}

// A waitKey identifies a wait. Each source numbers its own.
type waitKey struct {
	source waitSource
	id     string
}

type waitSource uint8

const (
	fromApproval waitSource = iota
	fromQuestion
	fromTool
	fromSnapshot
)

// questionKind returns the kind of wait that calling tool begins, if any.
func questionKind(tool string) string {
	switch tool {
	case "ask_user_question", "AskUserQuestion", "request_user_input":
		return "question"
	case "exit_plan_mode", "ExitPlanMode":
		return "plan-review"
	}
	return ""
}

func (t *turn) hasWait(key waitKey) bool {
	return slices.ContainsFunc(t.waits, func(w wait) bool { return w.waitKey == key })
}

func (t *turn) addWait(w wait) error {
	if t.hasWait(w.waitKey) {
		return nil
	}
	if len(t.waits) >= maxWaits {
		return errWaits
	}
	t.waits = append(t.waits, w)
	return nil
}

func (t *turn) removeWait(key waitKey) {
	t.waits = slices.DeleteFunc(t.waits, func(w wait) bool { return w.waitKey == key })
}

func (t *turn) replaceQuestions(ids []string) error {
	t.waits = slices.DeleteFunc(t.waits, func(w wait) bool { return w.source == fromSnapshot })
	for _, id := range ids {
		if err := t.addWait(wait{waitKey{fromSnapshot, id}, "question", "ask_user_question"}); err != nil {
			return err
		}
	}
	return nil
}

// distinctWaits lists a question once, though both its call and a snapshot report it.
func (t *turn) distinctWaits() []wait {
	return slices.DeleteFunc(slices.Clone(t.waits), func(w wait) bool {
		return w.source == fromSnapshot && t.hasWait(waitKey{fromTool, w.id})
	})
}
