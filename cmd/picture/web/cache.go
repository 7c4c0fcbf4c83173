package web

import (
	"container/list"
	"context"
	"sync"
	"sync/atomic"

	"github.com/buddy-avatar/buddy/cmd/internal/response"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
)

// A key is a URL as it was sent, so that a hit costs no parsing, and the content
// coding, since nearly every client of a server wants the same one.
type key struct {
	path, query string
	id          string       // of a private picture
	cast        *sprite.Cast // as it was when it was asked for
	gzip        bool
}

// A cache keeps answers up to a number of bytes, and makes each only once for
// all who ask at the same time.
//
// It evicts by SIEVE (Zhang and others, NSDI 2024). A hit only sets a flag, so
// readers share the lock, and a flood of URLs that are asked for once pushes out
// its own kind rather than the sprites in use.
type cache struct {
	limit int64

	mu      sync.RWMutex
	entries map[key]*entry
	order   list.List     // of *entry, the newest at the front
	hand    *list.Element // the next to be considered for eviction
	bytes   int64
	flights map[key]*flight
}

// An answer is a response that may have many readers.
type answer struct {
	*response.Answer
	readers atomic.Int32
}

type entry struct {
	key    key
	answer *answer
	used   atomic.Bool
}

// entryOverhead is a little more than an entry's structures and headers take.
const entryOverhead = 1024

func (e *entry) size() int64 {
	return e.answer.Size() + int64(len(e.key.path)+len(e.key.query)+len(e.key.id)) + entryOverhead
}

// A flight is an answer in the making.
type flight struct {
	waiters int // under the cache's lock
	cancel  context.CancelFunc
	done    chan struct{}
	answer  *answer
	err     error
}

func newCache(limit int64) *cache {
	return &cache{limit: limit, entries: map[key]*entry{}, flights: map[key]*flight{}}
}

// get returns the answer kept for k, or nil.
func (c *cache) get(k key) *answer {
	c.mu.RLock()
	e := c.entries[k]
	c.mu.RUnlock()
	if e == nil {
		return nil
	}
	if !e.used.Load() {
		e.used.Store(true)
	}
	return e.answer
}

// fill returns the answer for k, calling produce unless it is kept or already in
// the making. The context given to produce ends when nobody waits any more.
func (c *cache) fill(ctx context.Context, k key, produce func(context.Context) (*answer, error)) (*answer, error) {
	c.mu.Lock()
	if e := c.entries[k]; e != nil {
		c.mu.Unlock()
		return e.answer, nil
	}
	f := c.flights[k]
	if f == nil {
		f = c.launch(k, produce)
	}
	f.waiters++
	c.mu.Unlock()

	select {
	case <-f.done:
		return f.answer, f.err
	case <-ctx.Done():
		c.mu.Lock()
		defer c.mu.Unlock()
		if f.waiters--; f.waiters == 0 {
			c.land(k, f)
		}
		return nil, ctx.Err()
	}
}

func (c *cache) launch(k key, produce func(context.Context) (*answer, error)) *flight {
	ctx, cancel := context.WithCancel(context.Background())
	f := &flight{cancel: cancel, done: make(chan struct{})}
	c.flights[k] = f
	go func() {
		defer close(f.done)
		f.answer, f.err = produce(ctx)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.land(k, f)
		if f.err == nil {
			c.add(&entry{key: k, answer: f.answer})
		}
	}()
	return f
}

// land ends a flight. If it was abandoned, another may have taken its key.
func (c *cache) land(k key, f *flight) {
	f.cancel()
	if c.flights[k] == f {
		delete(c.flights, k)
	}
}

func (c *cache) add(e *entry) {
	if e.size() > c.limit/4 || c.entries[e.key] != nil {
		return
	}
	for c.bytes+e.size() > c.limit {
		c.evict()
	}
	c.entries[e.key] = e
	c.order.PushFront(e)
	c.bytes += e.size()
}

// evict removes the next entry that has not been used since the hand last passed.
func (c *cache) evict() {
	for {
		if c.hand == nil {
			c.hand = c.order.Back()
		}
		at := c.hand
		c.hand = at.Prev()
		if e := at.Value.(*entry); !e.used.Swap(false) {
			c.order.Remove(at)
			delete(c.entries, e.key)
			c.bytes -= e.size()
			return
		}
	}
}

func (c *cache) size() int64 {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.bytes
}
