package frames

import (
	"context"
	"io"
	"runtime"
	"sync"
)

// workerPixels bounds the pixels of all the workers' frames together, and so
// the memory used on a machine with many cores.
const workerPixels = 3 << 20

// A film of fewer than sharedPixels in all takes some milliseconds. Waking a second
// core, and giving it memory of its own, would add a tenth to that work.
const sharedPixels = 1 << 21

// workers returns how many goroutines should share f's batches.
func (f *Film) workers() int {
	if int64(f.Frames)*int64(f.Width*f.Height) < sharedPixels {
		return 1
	}
	return min(runtime.GOMAXPROCS(0), max(workerPixels/(f.Width*f.Height), 2), f.batches())
}

// inOrder has the workers do jobs 0 to n-1 and passes the results to emit in
// that order, on the caller's goroutine, until it returns an error. A job
// appends its result to a buffer that is reused afterwards. That starts with room
// for so many items: a new page costs more than filling it does, and a slice that
// grows from nothing touches five times its size.
func inOrder[Worker, Item any](workers []Worker, n, room int, do func(w Worker, job int, dst []Item) []Item, emit func(job int, result []Item) error) error {
	if len(workers) == 1 {
		result := make([]Item, 0, room)
		for i := range n {
			result = do(workers[0], i, result[:0])
			if err := emit(i, result); err != nil {
				return err
			}
		}
		return nil
	}
	type job struct {
		number int
		buffer []Item
	}
	// Job i reports on results[i%window], and starts only once that is free.
	window := min(2*len(workers), n)
	jobs, results := make(chan job, window), make([]chan []Item, window)
	for i := range results {
		results[i] = make(chan []Item, 1)
		jobs <- job{i, make([]Item, 0, room)}
	}
	var running sync.WaitGroup
	for _, w := range workers {
		running.Go(func() {
			for j := range jobs {
				results[j.number%window] <- do(w, j.number, j.buffer)
			}
		})
	}
	defer func() {
		close(jobs)
		for range jobs { // what is left after an error
		}
		running.Wait()
	}()

	for i := range n {
		result := <-results[i%window]
		if err := emit(i, result); err != nil {
			return err
		}
		if i+window < n {
			jobs <- job{i + window, result[:0]}
		}
	}
	return nil
}

// Encode has the workers encode every batch of f's frames, and passes the results
// to emit in order, on the caller's goroutine.
func Encode[Worker any](ctx context.Context, f *Film, workers []Worker, encode func(w Worker, batch int, dst []byte) []byte, emit func(data []byte) error) error {
	return inOrder(workers, f.batches(), min(f.batchFrames(), f.Frames)*f.edgePixels(), encode, func(batch int, data []byte) error {
		if err := emit(data); err != nil {
			return err
		}
		_, done := f.Batch(batch)
		f.Progress(done)
		return ctx.Err()
	})
}

// Write is [Encode] for a format that streams: it writes the header, each
// batch and the trailer.
func Write[Worker any](ctx context.Context, w io.Writer, f *Film, workers []Worker, encode func(w Worker, batch int, dst []byte) []byte, header, trailer []byte) error {
	write := func(data []byte) error {
		_, err := w.Write(data)
		return err
	}
	if err := write(header); err != nil {
		return err
	}
	if err := Encode(ctx, f, workers, encode, write); err != nil {
		return err
	}
	return write(trailer)
}

// batchFrames returns how many frames a worker encodes in a row. It paints one
// more, to know what they change, so longer batches waste less; but there must
// be enough of them to share evenly, and their bytes wait in memory. Small frames
// are soon done, however they are shared.
func (f *Film) batchFrames() int {
	area := f.Width * f.Height
	return max(min(f.Frames/20, 1<<24/area, 128), min(1<<21/area, 80), 16)
}

// edgePixels is about how many pixels of a busy frame are not in flat areas.
func (f *Film) edgePixels() int { return 16 * (f.Width + f.Height) }

// batches returns how many batches f's frames make.
func (f *Film) batches() int { return (f.Frames + f.batchFrames() - 1) / f.batchFrames() }

// Batch returns the first frame of a batch and the one after its last.
func (f *Film) Batch(i int) (from, to int) {
	return i * f.batchFrames(), min((i+1)*f.batchFrames(), f.Frames)
}
