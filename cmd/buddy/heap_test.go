package main

import (
	"runtime/debug"
	"testing"
)

func TestPostponingCollectionLeavesTheUsersSettingAlone(t *testing.T) {
	t.Setenv("GOGC", "50")
	before := debug.SetGCPercent(50)
	postponeCollection()
	if got := debug.SetGCPercent(before); got != 50 {
		t.Errorf("GOGC=50 became %d", got)
	}
}
