package state

import "slices"

// A wait is something the agent needs from its user.
type wait struct {
	waitKey
	Kind string `json:"kind"`
	Tool string `json:"tool,omitzero"`
}

// A waitKey identifies a wait. Each source numbers its own.
type waitKey struct {
	Source waitSource `json:"source"`
	ID     string     `json:"id"`
}

type waitSource string

const (
	fromApproval waitSource = "approval"
	fromQuestion waitSource = "question"
	fromTool     waitSource = "tool"
	fromSnapshot waitSource = "snapshot"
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
	return slices.ContainsFunc(t.Waits, func(w wait) bool { return w.waitKey == key })
}

func (t *turn) addWait(w wait) error {
	if t.hasWait(w.waitKey) {
		return nil
	}
	if len(t.Waits) >= maxWaits {
		return errWaits
	}
	t.Waits = append(t.Waits, w)
	return nil
}

func (t *turn) removeWait(key waitKey) {
	t.Waits = slices.DeleteFunc(t.Waits, func(w wait) bool { return w.waitKey == key })
}

func (t *turn) replaceQuestions(ids []string) error {
	t.Waits = slices.DeleteFunc(t.Waits, func(w wait) bool { return w.Source == fromSnapshot })
	for _, id := range ids {
		if err := t.addWait(wait{waitKey{fromSnapshot, id}, "question", "ask_user_question"}); err != nil {
			return err
		}
	}
	return nil
}

// pending lists the open cards and then the turn's waits. A question is there
// once, though both its call and a snapshot report it.
func (s *Session) pending() []wait {
	waits := slices.Repeat([]wait{{Kind: "card"}}, s.cards)
	return slices.DeleteFunc(append(waits, s.Turn.Waits...), func(w wait) bool {
		return w.Source == fromSnapshot && s.Turn.hasWait(waitKey{fromTool, w.ID})
	})
}
