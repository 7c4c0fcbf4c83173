package chrome

import "time"

// SetTimeout gives pages less time than the browser had to start.
func (b *Browser) SetTimeout(d time.Duration) { b.timeout = d }
