package sheet

import (
	"reflect"
	"testing"
)

func TestALineHasQuestionMarksForWhatCannotBeSet(t *testing.T) {
	got, width := Line("é微\nש\xff", 13, false)
	want, wantWidth := Line("é???\ufffd", 13, false)
	if width == 0 || width != wantWidth || !reflect.DeepEqual(got, want) {
		t.Errorf("got %d rings in %d px, want %d in %d", len(got), width, len(want), wantWidth)
	}
}
