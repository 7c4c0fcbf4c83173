package live

import (
	"net/http"
	"strings"
	"testing"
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

func TestALinkIsTradedOnceForACookieOfOneAddress(t *testing.T) {
	s, neighbour := start(t, Config{}), start(t, Config{})
	signIn := func(s *site, link string) *http.Cookie {
		response := s.open("GET "+link+"&theme=dark", nil, "Authorization", "")
		if to := response.Header.Get("Location"); response.StatusCode != http.StatusSeeOther || !strings.HasPrefix(to, "./?theme=dark#key=") {
			t.Fatalf("the link gave %s and %q", response.Status, to)
		}
		return response.Cookies()[0]
	}
	link := s.routes.Link()
	ours, theirs := signIn(s, link), signIn(neighbour, "/?token="+token)
	if strings.Contains(link+ours.Value, token) || !ours.HttpOnly || ours.Name == theirs.Name {
		t.Errorf("link %s gave cookie %v, beside %v", link, ours, theirs)
	}
	jar := ours.Name + "=" + ours.Value + "; " + theirs.Name + "=" + theirs.Value
	s.expect(401, "GET "+link, "", "Authorization", "")
	s.expect(401, "GET /?token=", "", "Authorization", "")
	s.expect(303, "GET "+link, "", "Authorization", "", "Cookie", jar)
	s.expect(200, "GET /", "", "Authorization", "", "Cookie", jar)
	neighbour.expect(200, "GET /", "", "Authorization", "", "Cookie", jar)
	neighbour.expect(401, "GET /", "", "Authorization", "", "Cookie", theirs.Name+"="+ours.Value)

	// To a browser, another server at the same address is a restart.
	neighbour.expect(200, "GET /", "", "Authorization", "", "Cookie", jar, "Host", strings.TrimPrefix(s.url, "http://"))
}

// Browsers send the cookie to every port of the host.
func TestWhoeverIsSentTheCookieCannotGetTheKey(t *testing.T) {
	s := start(t, Config{})
	signedIn := s.open("GET "+s.routes.Link(), nil, "Authorization", "")
	_, key, _ := strings.Cut(signedIn.Header.Get("Location"), "#key=")
	cookie := signedIn.Cookies()[0]
	jar := cookie.Name + "=" + cookie.Value

	s.expect(200, "POST /link", "", "Authorization", "", "Cookie", jar, "Buddy-Key", key)
	s.expect(401, "POST /link", "", "Authorization", "", "Cookie", jar)
	s.expect(401, "POST /link", "", "Authorization", "", "Cookie", jar, "Buddy-Key", cookie.Value)
	s.expect(401, "POST /link", "", "Authorization", "", "Buddy-Key", key)
	if to := s.open("GET /?token=spent", nil, "Authorization", "", "Cookie", jar).Header.Get("Location"); to != "./" {
		t.Errorf("the cookie alone led to %q", to)
	}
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
