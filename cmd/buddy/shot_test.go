package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/picture/web"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

func TestAShotShowsEveryAvatarAsItsStill(t *testing.T) {
	const avatars = `<buddy-avatar state=done size=32 %[1]s></buddy-avatar><buddy-avatar state=working size=80 %[1]s></buddy-avatar>`
	mux := http.NewServeMux()
	mux.Handle("/", web.NewHandler(nil))
	mux.HandleFunc("/page", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><script type=module src=/widget.js></script><div style="margin-top:%[2]spx">`+avatars, r.FormValue("with"), r.FormValue("top"))
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	browser := chrometest.Start(t)
	capture := func(query string, shot chrome.Shot) []byte {
		shot.Width, shot.Height, shot.Warn = 200, 200, func(message string) { t.Error(message) }
		data, err := browser.Capture(server.URL+"/page?"+query, shot)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	stills, err := png.Decode(bytes.NewReader(capture("top=0&with=motion%3Dreduced", chrome.Shot{})))
	if err != nil {
		t.Fatal(err)
	}
	whole, err := png.Decode(bytes.NewReader(capture("top=1008", chrome.Shot{Full: true})))
	if err != nil {
		t.Fatal(err)
	}
	crop := func(m image.Image, top int) golden.Source {
		return golden.Image(m.(*image.RGBA).SubImage(image.Rect(0, top, 200, top+80)))
	}
	if golden.Compare(crop(stills, 8), crop(stills, 120), golden.Options{}).OK() {
		t.Fatal("the stills are blank")
	}
	if r := golden.Compare(crop(stills, 8), crop(whole, 1008), golden.Options{Tolerance: 2}); !r.OK() {
		t.Errorf("far below the window: %v", r)
	}
}
