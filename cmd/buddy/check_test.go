package main

import (
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/render"
)

func TestThePicturesInDocsAreCurrent(t *testing.T) {
	m, err := render.Load("../../docs/buddy.yaml", false)
	if err != nil {
		t.Fatal(err)
	}
	results, err := checkFiles(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if !r.OK() {
			t.Log(r)
		}
	}
	if !results.OK() {
		t.Errorf("%s; to accept the change, run: go run ./cmd/buddy docs", results.Summary())
	}
}
