package live

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestEveryRouteRefusesStrangers(t *testing.T) {
	s := start(t, Config{Origins: []string{"https://friend.example"}})
	s.event("a", "turn/start", "{}")
	if len(s.routes.guarded) < 11 {
		t.Fatalf("only %d paths are guarded", len(s.routes.guarded))
	}
	for path := range s.routes.guarded {
		path = strings.NewReplacer("{$}", "", "{file...}", "a.svg").Replace(path)
		for _, method := range []string{"GET", "HEAD", "POST", "OPTIONS"} {
			if method+path == "GET/key" { // the frame that holds no secret
				continue
			}
			route, body := method+" "+path, `{"session":"stranger","type":"turn/start"}`
			s.expect(401, route, body, "Authorization", "")
			s.expect(401, route, body, "Authorization", "Bearer")
			s.expect(401, route, body, "Authorization", "Bearer "+token+"x")
			s.expect(403, route, body, "Origin", "https://other.example")
			s.expect(403, route, body, "Origin", "http://127.0.0.1:1")
			s.expect(403, route, body, "Origin", "null")
			s.expect(403, route, body, "Host", "other.example")
			s.expect(403, route, body, "Host", "localhost.other.example")
			s.expect(403, route, body, "Host", "other.example", "Origin", "http://other.example")
			s.expect(403, route, body, "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "image", "Referer", "http://127.0.0.1:1/")
			if method != "OPTIONS" {
				s.expect(401, route, body, "Authorization", "", "Origin", "https://friend.example")
			}
		}
	}
	s.expect(401, "GET /state.json?token="+token, "", "Authorization", "")
	s.has(s.get("/state.json"), "sessions.#.id", `["a"]`)
}

func TestOwnAndAllowedOriginsGetIn(t *testing.T) {
	const friend = "https://friend.example"
	s := start(t, Config{Origins: []string{friend}, Host: "desk.example"})
	s.event("a", "turn/start", "{}")
	for _, headers := range [][]string{
		{"Origin", s.url},
		{"Host", "LOCALHOST:9", "Origin", "http://localhost:9"},
		{"Host", "[::1]:9"},
		{"Host", "desk.example:9"},
		{"Host", "friend.example"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image", "Referer", friend + "/page"},
	} {
		s.expect(200, "GET /state.json", "", headers...)
	}
	s.expect(204, "OPTIONS /events", "", "Authorization", "", "Origin", friend)
	for _, route := range []string{"OPTIONS /events", "GET /state.json", "GET /live/a.svg"} {
		if got := s.open(route, nil, "Origin", friend).Header.Get("Access-Control-Allow-Origin"); got != friend {
			t.Errorf("%s allows origin %q, want %q", route, got, friend)
		}
	}
	s.expect(405, "DELETE /probe.json", "")
	s.expect(404, "GET /elsewhere", "", "Authorization", "")
}

// signIn returns the key that a link gives.
func (s *site) signIn(link string) string {
	response := s.open("GET "+link+"&theme=dark", nil, "Authorization", "")
	key, ok := strings.CutPrefix(response.Header.Get("Location"), "./?theme=dark#key=")
	if response.StatusCode != http.StatusSeeOther || !ok || len(response.Cookies()) > 0 || strings.Contains(key, token) {
		s.Fatalf("the link gave %s and %v", response.Status, response.Header)
	}
	return key
}

func TestALinkIsTradedOnceForAKeyOfOneAddress(t *testing.T) {
	s, neighbour := start(t, Config{}), start(t, Config{})
	link := s.routes.Link()
	key := s.signIn(link)
	s.expect(401, "GET "+link, "", "Authorization", "")
	s.expect(401, "GET /?token=", "", "Authorization", "")
	if to := s.open("GET "+link, nil, "Authorization", "", "Accept", "text/html").Header.Get("Location"); to != "./" {
		t.Errorf("a spent link led a browser to %q", to)
	}
	s.expect(200, "POST /link", "", "Authorization", "", keyHeader, key)
	s.expect(200, "POST /link", "", "Authorization", "", keyHeader, s.signIn("/?token="+token))
	neighbour.expect(401, "GET /state.json", "", "Authorization", "", keyHeader, key)

	// To a browser, another server at the same address is a restart.
	neighbour.expect(200, "GET /state.json", "", "Authorization", "", keyHeader, key, "Host", strings.TrimPrefix(s.url, "http://"))
}

func TestAGuestsKeyOpensLessAndOnlyForItsOrigin(t *testing.T) {
	const friend, other = "https://friend.example", "https://other.example"
	s := start(t, Config{Origins: []string{friend, other}})
	s.expect(403, "POST /key?origin=https://stranger.example", "")
	s.expect(403, "GET /key?origin=https://stranger.example", "")
	key := gjson.Get(s.post("/key?origin="+friend, ""), "key").Str
	s.expect(200, "GET /state.json", "", "Authorization", "", keyHeader, key, "Origin", friend)
	s.expect(401, "GET /state.json", "", "Authorization", "", keyHeader, key, "Origin", other)
	s.expect(401, "POST /link", "", "Authorization", "", keyHeader, key, "Origin", friend)
	s.expect(401, "POST /key?origin="+other, "", "Authorization", "", keyHeader, key, "Origin", friend)
}

func TestAPicturesLinkOpensThatPictureAlone(t *testing.T) {
	s := start(t, Config{})
	s.event("a/b", "turn/start", "{}")
	s.event("c", "turn/start", "{}")
	link := gjson.Get(s.post("/link?session=a/b", ""), "link").Str
	_, query, _ := strings.Cut(link, "?")
	if s.expect(200, "GET "+link+"&size=24", "", "Authorization", "") != s.get("/live/a%2Fb.svg?size=24") {
		t.Errorf("%s is another picture", link)
	}
	s.expect(401, "GET /live/c.svg?"+query, "", "Authorization", "")
	s.expect(401, "GET /state.json?"+query, "", "Authorization", "")
}

func TestOriginsAreReadAsBrowsersSpellThem(t *testing.T) {
	for text, want := range map[string]string{
		" HTTPS://App.Example:443/": "https://app.example", "http://localhost:8080": "http://localhost:8080",
		"*": "", "https://*.example": "", "app.example": "", "localhost:3000": "", "http://app.example/page": "", "": "",
	} {
		if got, err := ParseOrigin(text); got != want || (err != nil) != (want == "") {
			t.Errorf("ParseOrigin(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}
