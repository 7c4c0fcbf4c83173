package response

import (
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestJoinedAnswersOfEveryLengthArriveWhole(t *testing.T) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Repeat("0123456789abcdefg", 100_000)
	s := http.NewServeMux()
	s.Handle("GET /text/{length}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.PathValue("length"))
		w.Header().Set("Content-Length", strconv.Itoa(n))
		writeJoined(w, r, []byte(text[:n]))
	}))
	server := &http.Server{Handler: s}
	defer server.Close()
	go Serve(server, l) //nolint:errcheck // the requests would fail

	lengths := []int{0, 1, len(text)}
	for n := range 200 { // wherever the header puts the ends of the first two buffers
		lengths = append(lengths, httpBufferBytes+10-n, 2*httpBufferBytes+10-n)
	}
	client := http.Client{Timeout: time.Minute}
	for _, n := range lengths {
		response, err := client.Get("http://" + l.Addr().String() + "/text/" + strconv.Itoa(n))
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil || string(got) != text[:n] {
			t.Fatalf("asked for %d bytes, got %d (%v)", n, len(got), err)
		}
	}
}
