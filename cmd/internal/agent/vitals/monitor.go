package vitals

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"
)

const (
	// readTimeout is how long one metric may take.
	readTimeout = 3 * time.Second
	// maxAge is how long a reading is shared. It is under the cards' 5 s,
	// so that a request which comes a little early still gets a new one.
	maxAge = 4 * time.Second
)

// A source reads one metric.
type source func(context.Context) (reading, error)

// A Monitor takes readings and shares them among its callers. It does nothing
// until it is asked, and is safe for concurrent use.
type Monitor struct {
	sources map[Scope]source

	mu     sync.Mutex
	latest map[Scope]*attempt
}

// NewMonitor returns a monitor of this computer.
func NewMonitor() *Monitor { return newMonitor(system()) }

// newMonitor takes a source for each metric.
func newMonitor(sources map[Scope]source) *Monitor {
	return &Monitor{sources: sources, latest: map[Scope]*attempt{}}
}

// Read reads a scope's metrics side by side. Each fails on its own, and none
// takes more than three seconds.
func (m *Monitor) Read(scope Scope) *Report {
	attempts := map[Scope]*attempt{}
	for _, metric := range scope.metrics() {
		attempts[metric] = m.current(metric)
	}
	r := &Report{Scope: scope, Time: time.Now(), Errors: map[Scope]string{}}
	for metric, a := range attempts {
		reading, err := a.wait()
		if err != nil {
			r.Errors[metric] = printable(err.Error())
			continue
		}
		reading.addTo(r)
		if a.began.Before(r.Time) {
			r.Time = a.began
		}
	}
	r.Time = r.Time.Truncate(time.Millisecond) // as much as a browser must parse
	if scope == scopeAll {
		r.System, r.Arch, r.Score = runtime.GOOS, runtime.GOARCH, scoreOf(r)
	}
	return r
}

// current returns the attempt to share. One that hangs is not repeated until it
// returns: a system call cannot be abandoned, and each would hold a thread.
func (m *Monitor) current(metric Scope) *attempt {
	m.mu.Lock()
	defer m.mu.Unlock()
	a := m.latest[metric]
	if a == nil || a.finished() && time.Since(a.began) >= maxAge {
		a = &attempt{began: time.Now(), done: make(chan struct{})}
		m.latest[metric] = a
		go a.run(m.sources[metric])
	}
	return a
}

// An attempt is one call of a source.
type attempt struct {
	began   time.Time
	done    chan struct{} // closed once the rest is set
	reading reading
	err     error
}

func (a *attempt) run(read source) {
	defer close(a.done)
	defer func() { // a file of the system's that trips a parser must not end the server
		if cause := recover(); cause != nil {
			a.err = fmt.Errorf("%v", cause)
		}
	}()
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	a.reading, a.err = read(ctx)
}

func (a *attempt) finished() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

func (a *attempt) wait() (reading, error) {
	select {
	case <-a.done:
	case <-time.After(readTimeout - time.Since(a.began)):
	}
	if !a.finished() {
		return nil, fmt.Errorf("no answer in %v", readTimeout)
	}
	return a.reading, a.err
}
