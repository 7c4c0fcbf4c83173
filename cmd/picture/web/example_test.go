package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/buddy-avatar/buddy/cmd/picture/web"
)

func ExampleNewHandler() {
	mux := http.NewServeMux()
	mux.Handle("/buddy/", http.StripPrefix("/buddy", web.NewHandler(nil)))

	for _, path := range []string{"/buddy/v1/avatar.svg?state=done&seed=agent-7", "/buddy/widget.js"} {
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		fmt.Println(w.Code, w.Header().Get("Content-Type"))
	}
	// Output:
	// 200 image/svg+xml
	// 200 text/javascript; charset=utf-8
}
