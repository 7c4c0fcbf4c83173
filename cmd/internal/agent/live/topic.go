package live

import (
	"net/http"
	"sync"
)

// A topic is a value that another package adds to the stream.
type topic struct {
	name    string
	read    func() any
	version uint64
}

type topics struct {
	mu      sync.Mutex
	all     []*topic
	changed chan struct{} // closed at the next change of any; nil if nobody has asked
}

// Publish serves what read returns as GET /NAME.json, and sends it as the
// stream's event of that name: on connecting, and after each call of changed.
// Call it before the server starts.
func (l *Routes) Publish(name string, read func() any) (changed func()) {
	l.Handle("GET /"+name+".json", JSON(func(*http.Request) (any, error) { return read(), nil }))
	ts, t := &l.topics, &topic{name, read, 1}
	ts.all = append(ts.all, t)
	return func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		if t.version++; ts.changed != nil {
			close(ts.changed)
			ts.changed = nil
		}
	}
}

// Streams returns how many are open, which is one for each browser that follows the server.
func (l *Routes) Streams() int { return len(l.streams) }

// changedSince returns the topics that are past the versions in sent, and updates those.
func (ts *topics) changedSince(sent map[*topic]uint64) (fresh []*topic, changed <-chan struct{}) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range ts.all {
		if sent[t] != t.version {
			sent[t], fresh = t.version, append(fresh, t)
		}
	}
	if ts.changed == nil {
		ts.changed = make(chan struct{})
	}
	return fresh, ts.changed
}
