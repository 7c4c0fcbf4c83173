package picture

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAURLNamesNoFileAndNoSheet(t *testing.T) {
	for address, want := range map[string]string{"a.png?FONT=x.ttf": "cannot name a file", "a.png?sheet=states": "not a URL parameter"} {
		_, err := parse(address)
		wantError(t, address, err, want)
	}
}

func TestAnyItemsSurviveAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.StringMatching(`[a,\\é]{1,5}`)).Draw(t, "items")
		if got := splitList(JoinList(items)); !slices.Equal(got, items) {
			t.Errorf("got %q back", got)
		}
	})
}
