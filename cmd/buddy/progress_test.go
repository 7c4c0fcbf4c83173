package main

import (
	"strings"
	"testing"
	"time"
)

func TestTheBarShowsOnlyForLongWorkAndWipesItself(t *testing.T) {
	var screen strings.Builder
	bar := &progressBar{w: &screen, total: 200, due: time.Now().Add(time.Hour)}
	bar.add(50)
	bar.close()
	if screen.Len() > 0 {
		t.Errorf("quick work showed %q", screen.String())
	}

	bar.due = time.Time{}
	bar.add(50)
	bar.close()
	const want = "[============            ] 100/200 frames"
	if got := screen.String(); !strings.HasPrefix(got, "\r"+want+"\r"+strings.Repeat(" ", len(want))) {
		t.Errorf("the screen got %q, want %q and then blanks over it", got, want)
	}
}
