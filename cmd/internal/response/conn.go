package response

import (
	"context"
	"net"
	"net/http"
)

// A joiningConn can make one write of two. Package http sends an answer of over
// 4 kB as a buffer that starts with the header, and then the rest. Joining them
// serves about a third more cached sprites of 10 kB.
type joiningConn struct {
	*net.TCPConn
	joining bool
	head    []byte
}

const httpBufferBytes = 4 << 10

func (c *joiningConn) Write(p []byte) (int, error) {
	switch {
	case !c.joining:
		return c.TCPConn.Write(p)
	case len(c.head) == 0 && len(p) <= httpBufferBytes:
		c.head = append(c.head, p...)
		return len(p), nil
	}
	both := net.Buffers{c.head, p}
	n, err := both.WriteTo(c.TCPConn)
	n = max(n-int64(len(c.head)), 0)
	c.joining, c.head = false, c.head[:0]
	return int(n), err
}

// writeJoined writes a response's whole body. Writes fail only if the client has left.
func writeJoined(w http.ResponseWriter, r *http.Request, body []byte) {
	c, ok := r.Context().Value(connKey{}).(*joiningConn)
	if !ok || len(body) <= httpBufferBytes/2 { // it fits the buffer, with any header of ours
		_, _ = w.Write(body)
		return
	}
	c.joining = true
	_, _ = w.Write(body)
	_ = http.NewResponseController(w).Flush()
	if c.joining { // no second write came
		_, _ = c.TCPConn.Write(c.head)
		c.joining, c.head = false, c.head[:0]
	}
}

type connKey struct{}

// Serve is s.Serve, with connections on which an [Answer] takes one write.
func Serve(s *http.Server, l net.Listener) error {
	s.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	return s.Serve(joiningListener{l})
}

type joiningListener struct{ net.Listener }

func (l joiningListener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	if tcp, ok := c.(*net.TCPConn); ok {
		return &joiningConn{TCPConn: tcp}, nil
	}
	return c, err
}
