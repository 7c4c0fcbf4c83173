// Server shows the widget on a page of its own, and prints the page's address.
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/buddy-avatar/buddy/cmd/picture/web"
)

const page = `<!doctype html>
<script type="module" src="/buddy/widget.js"></script>
<buddy-avatar id="agent" state="working" seed="agent-7" size="64"></buddy-avatar>
<button onclick="agent.state = 'done'">Finish</button>`

func main() {
	mux := http.NewServeMux()
	mux.Handle("/buddy/", http.StripPrefix("/buddy", web.NewHandler(nil)))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, mux))
}
