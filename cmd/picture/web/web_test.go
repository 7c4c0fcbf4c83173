package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
)

// get asks for a target, with headers given as names and values in turn.
func get(s *Handler, target string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	s.ServeHTTP(w, r)
	return w
}

func manifest(t *testing.T, s *Handler, query string) (m sprite.Manifest) {
	t.Helper()
	w := get(s, "/v1/sprites.json?"+query)
	if err := json.Unmarshal(w.Body.Bytes(), &m); err != nil {
		t.Fatalf("%s: status %d: %s", query, w.Code, w.Body)
	}
	return m
}

func TestAnAvatarIsThePictureThatTheCommandDraws(t *testing.T) {
	s := NewHandler(nil)
	for _, format := range servedFormats {
		var want bytes.Buffer
		if err := (picture.Spec{Act: motion.Thinking, Size: 100, Scale: 1, Seed: "a b"}).Encode(t.Context(), &want, format); err != nil {
			t.Fatal(err)
		}
		w := get(s, "/v1/"+fileName(format)+"?State=THINKING&size=100&scale=1&seed=a+b")
		if !bytes.Equal(w.Body.Bytes(), want.Bytes()) || w.Header().Get("Content-Type") != format.ContentType {
			t.Errorf("%s: status %d, %d bytes of %s, want %d", format, w.Code, w.Body.Len(), w.Header().Get("Content-Type"), want.Len())
		}
	}
}

func TestBadParametersGet400AndTheCommandsMessage(t *testing.T) {
	s := NewHandler(nil)
	for _, bad := range []struct{ Name, Value string }{{Name: "state", Value: "busy"}, {Name: "size", Value: "7"}, {Name: "color", Value: "<b>"}, {Name: "scale", Value: "NaN"}, {Name: "colour", Value: "red"}} {
		_, want := picture.Parse(url.Values{bad.Name: {bad.Value}})
		for _, route := range []string{"avatar.svg", "avatar.gif", "sprites.json"} {
			w := get(s, "/v1/"+route+"?"+bad.Name+"="+url.QueryEscape(bad.Value))
			if w.Code != http.StatusBadRequest || w.Body.String() != want.Error()+"\n" {
				t.Errorf("%s with %v: %d %q, want 400 %q", route, bad, w.Code, w.Body, want)
			}
			if h := w.Header(); !strings.HasPrefix(h.Get("Content-Type"), "text/plain") || h.Get("Cache-Control") != "no-store" || h.Get("Access-Control-Allow-Origin") != "*" {
				t.Errorf("%s with %v: headers %v", route, bad, h)
			}
		}
	}
}

// costlyCharacters returns one with 16,000 points, and one whose props all cut each other.
func costlyCharacters(t *testing.T) (comb, busy *picture.Character) {
	t.Helper()
	d := geometry.Blob().Drawing()
	for i := range 4000 {
		x := float64(i)/2500 - 0.8
		d.Layers = append(d.Layers, geometry.Layer{Alpha: 0xff, Rings: [][]geometry.Point{{{X: x, Y: -0.9}, {X: x + 0.1, Y: -0.9}, {X: x + 0.1, Y: -0.7}, {X: x, Y: -0.7}}}})
	}
	body, err := d.Body()
	if err != nil {
		t.Fatal(err)
	}
	spirals := &motion.Animation{Name: "spirals", Length: 10 * time.Second, Props: []motion.Prop{{Kind: motion.Spiral, Count: motion.MaxProps, Gap: motion.Const(0.05)}}}
	return &picture.Character{Name: "comb", Body: body},
		&picture.Character{Name: "busy", Library: motion.Library{Motions: []*motion.Animation{spirals}, States: map[motion.State]string{motion.Idle: "spirals"}}}
}

func TestACostlyCharacterIsHeavyOnlyWhereItCosts(t *testing.T) {
	comb, busy := costlyCharacters(t)
	s := NewHandler(&Options{Characters: picture.Characters{comb, busy}})
	for target, want := range map[string]bool{
		"avatar.gif?character=busy&state=done": false, "avatar.gif?character=busy&fps=5": true,
		"avatar.svg?character=comb": false, "avatar.svg?character=comb&state=thinking&animate": true,
		"avatar.apng?state=done&size=128": false, "avatar.apng?state=done&size=128&quality=best": true,
	} {
		name, query, _ := strings.Cut(target, "?")
		if j, err := s.avatarJob(name, query); cmp.Or(err, j.cost.check()) != nil || j.cost.isHeavy() != want {
			t.Errorf("%s: the cost is %+v (%v), want heavy to be %v", target, j.cost, err, want)
		}
	}
}

func TestRefusalsNameTheirCauseAndDrawNothing(t *testing.T) {
	comb, busy := costlyCharacters(t)
	s := NewHandler(&Options{
		Characters: picture.Characters{comb, busy},
		OnRender:   func(route string, _ time.Duration) { t.Errorf("a %s was drawn", route) },
	})
	sprites := "/v1/sprites/" + sprite.Version()
	for _, c := range []struct {
		target string
		status int
		cause  string
	}{
		{"/v1/avatar.gif?state=done&size=1024", 400, "pixels in all"},
		{"/v1/avatar.webp?state=done&size=1024&animate", 400, "pixels in all"},
		{"/v1/avatar.json?state=happy&duration=2m", 400, "frames are too many"},
		{"/v1/avatar.json?character=comb&state=done", 400, "frames of this character"},
		{"/v1/avatar.svg?character=comb&timeline=blocked:1s,done", 400, "frames of this character"},
		{"/v1/avatar.gif?character=busy", 400, "frames of this character"},
		{"/v1/avatar.png?character=web_test.go", 400, "unknown character"},
		{sprites + "/blob_64_64_30_" + sprite.NewCharacter(busy).ID + "/idle/loop.svg", 400, "frames of this character"},
		{"/v1/avatar.png?size=2048&scale=4", 400, "pixels a side"},
		{"/v1/avatar.gif?size=8&duration=10m", 400, "frames are too many"},
		{sprites + "/blob_1024_2048_30/done/loop.ink.png", 400, "for an animation"},
		{"/v1/avatar.svg?timeline=idle" + strings.Repeat(",done:1s", maxSteps), 400, "too many steps"},
		{"/v1/avatar.png?sheet=states", 400, "not a URL parameter"},
		{"/v1/avatar.png?format=svg", 400, "contradicts"},
		{"/v1/avatar.png?font=server.go", 400, "cannot name a file"},
		{"/v1/sprites.json?Outline=a.svg", 400, "cannot name a file"},
		{"/v1/avatar.png?format=webm&animate", 400, "contradicts"},
		{"/v1/avatar.gif?preset=telegram", 400, "not a URL parameter"},
		{"/v1/avatar.webm", 404, "want avatar.svg, avatar.png, avatar.gif, avatar.apng"},
		{"/v1/avatar.mp4", 404, "want avatar.svg, avatar.png, avatar.gif, avatar.apng, avatar.webp, avatar.json"},
		{"/v1/avatar.svg?out=a.svg", 400, "unknown option"},
		{"/v1/avatar.svg?size=1&size=2", 400, "twice"},
		{"/v1/avatar.svg?size=%zz", 400, "bad query"},
		{"/v1/sprites.json?time=1s", 400, "time"},
		{"/v1/sprites.json?quality=best", 400, "means nothing"},
		{"/v1/avatar.svg?seed=" + strings.Repeat("x", maxQueryBytes), 414, "longer"},
		{"/v1/sprites/old/blob_24_24_30/idle/loop.svg", 404, "this version"},
		{sprites + "/..%2f..%2fserver.go", 404, "no such sprite"},
		{"/server.go", 404, ""},
	} {
		if w := get(s, c.target); w.Code != c.status || !strings.Contains(w.Body.String(), c.cause) {
			t.Errorf("%.80s: %d %.200q, want %d and %q", c.target, w.Code, w.Body, c.status, c.cause)
		}
	}
}

func TestAPictureOverItsMaxBytesIsTheClientsFault(t *testing.T) {
	if w := get(NewHandler(nil), "/v1/avatar.gif?max-bytes=100"); w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), "over max-bytes 100") {
		t.Errorf("status %d, %.100q", w.Code, w.Body)
	}
}

func TestEverySpriteThatAManifestNamesIsWithinTheLimits(t *testing.T) {
	for _, cell := range []int{288, 1024, 1025, 2048, 3000, 8192} {
		m, err := sprite.NewManifest(sprite.Set{Shape: "blob", Size: cell/4 + min(cell%4, 1), Cell: cell, FPS: 30}, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range m.Files() {
			j, err := NewHandler(nil).planSprite(httptest.NewRequest(http.MethodGet, "/v1/"+f.Path(), nil))
			if err := cmp.Or(err, j.cost.check()); err != nil {
				t.Errorf("%s: %v", f.Path(), err)
			}
		}
	}
}

func TestEveryFormatCanMove(t *testing.T) {
	s := NewHandler(nil)
	for target, sign := range map[string]string{"svg?animate": "<animate", "png?animate": "acTL", "apng?": "acTL", "gif?": "NETSCAPE", "webp?animate": "ANMF"} {
		if w := get(s, "/v1/avatar."+target+"&state=thinking"); !strings.Contains(w.Body.String(), sign) {
			t.Errorf("%s: status %d, and no %s", target, w.Code, sign)
		}
	}
}

func TestAnAnimatedSVGsStyleSurvivesItsPolicy(t *testing.T) {
	tab := servertest.NewTab(t, chrometest.Start(t))
	tab.Open(servertest.Start(t, NewHandler(nil)).URL + "/v1/avatar.svg?state=thinking&animate")
	tab.Check(`document.querySelector("style").sheet?.cssRules.length > 0`) // a blocked one has no sheet
}

func TestALabelStaysText(t *testing.T) {
	const label = `</title><script>alert("&")</script>`
	w := get(NewHandler(nil), "/v1/avatar.svg?label="+url.QueryEscape(label))
	var picture struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal(w.Body.Bytes(), &picture); err != nil || picture.Title != label {
		t.Errorf("the title is %q (%v)", picture.Title, err)
	}
}

func TestOnlyURLsWithThisVersionAreImmutable(t *testing.T) {
	s := NewHandler(nil)
	for target, want := range map[string]bool{
		"/v1/" + manifest(t, s, "size=16").Acts["thinking"].Loop.Ink: true,
		"/v1/avatar.svg?v=" + sprite.Version():                       true,

		"/v1/avatar.svg?v=other": false, "/v1/avatar.svg": false, "/v1/sprites.json": false, "/widget.js": false,
	} {
		w := get(s, target)
		if got := w.Header().Get("Cache-Control"); w.Code != http.StatusOK || strings.Contains(got, "immutable") != want {
			t.Errorf("%s: status %d, Cache-Control %q", target, w.Code, got)
		}
	}
}

func TestTextIsGzippedWithAnETagOfItsOwn(t *testing.T) {
	s := NewHandler(nil)
	plain, zipped := get(s, "/v1/avatar.svg"), get(s, "/v1/avatar.svg", "Accept-Encoding", "br, GZIP;q=0.5")
	r, err := gzip.NewReader(zipped.Body)
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := io.ReadAll(r); string(text) != plain.Body.String() {
		t.Error("the two codings differ in content")
	}
	if plain.Header().Get("Etag") == zipped.Header().Get("Etag") || plain.Header().Get("Vary") != "Accept-Encoding" {
		t.Errorf("headers %v and %v", plain.Header(), zipped.Header())
	}
	for target, codings := range map[string]string{"/v1/avatar.svg": "gzip; q=0.0", "/v1/avatar.png": "gzip"} {
		if get(s, target, "Accept-Encoding", codings).Header().Get("Content-Encoding") != "" {
			t.Errorf("%s was encoded for %q", target, codings)
		}
	}
}

func TestAnotherServerHonoursTheETag(t *testing.T) {
	const target = "/v1/avatar.png?state=done"
	etag, other := get(NewHandler(nil), target).Header().Get("Etag"), NewHandler(nil)
	for held, want := range map[string]int{etag: 304, `"x", W/` + etag: 304, "*": 304, `"x"`: 200} {
		if w := get(other, target, "If-None-Match", held); w.Code != want || (w.Body.Len() == 0) != (want == 304) {
			t.Errorf("If-None-Match %s: status %d with %d bytes, want %d", held, w.Code, w.Body.Len(), want)
		}
	}
}

func TestHEADTellsTheLengthAndOtherMethodsAreRefused(t *testing.T) {
	s := NewHandler(nil)
	head, post := httptest.NewRecorder(), httptest.NewRecorder()
	s.ServeHTTP(head, httptest.NewRequest(http.MethodHead, "/v1/avatar.png", nil))
	s.ServeHTTP(post, httptest.NewRequest(http.MethodPost, "/v1/avatar.png", nil))
	if want := get(s, "/v1/avatar.png").Body.Len(); head.Body.Len() != 0 || head.Result().ContentLength != int64(want) {
		t.Errorf("HEAD has %d bytes and says %d, want 0 and %d", head.Body.Len(), head.Result().ContentLength, want)
	}
	if post.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST has status %d", post.Code)
	}
}

func BenchmarkNewSeed(b *testing.B) {
	s, seed := NewHandler(nil), 0
	b.ReportAllocs()
	for b.Loop() {
		seed++
		get(s, "/v1/sprites.json?size=24&scale=2&seed="+strconv.Itoa(seed))
	}
}

func BenchmarkCachedSprite(b *testing.B) {
	s := NewHandler(nil)
	r := httptest.NewRequest(http.MethodGet, "/v1/sprites/"+sprite.Version()+"/blob_24_48_30/thinking/loop.ink.png", nil)
	w := httptest.NewRecorder()
	w.Body = nil
	s.ServeHTTP(w, r)
	b.ReportAllocs()
	for b.Loop() {
		s.ServeHTTP(w, r)
	}
}
