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

// workers returns how many goroutines should share f's batches.
func (f *Film) workers() int {
	return min(runtime.GOMAXPROCS(0), max(workerPixels/(f.Width*f.Height), 2), f.batches())
}

// inOrder has the workers do jobs 0 to n-1 and passes the results to emit in
// that order, on the caller's goroutine, until it returns an error. A job
// appends its result to a buffer that is reused afterwards.
func inOrder[Worker, Item any](workers []Worker, n int, do func(w Worker, job int, dst []Item) []Item, emit func(job int, result []Item) error) error {
	type job struct {
		number int
		buffer []Item
	}
	// Job i reports on results[i%window], and starts only once that is free.
	window := min(3*len(workers), n)
	jobs, results := make(chan job, window), make([]chan []Item, window)
	for i := range results {
		results[i] = make(chan []Item, 1)
		jobs <- job{number: i}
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
	return inOrder(workers, f.batches(), encode, func(batch int, data []byte) error {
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
// be enough of them to share evenly, and their bytes wait in memory.
func (f *Film) batchFrames() int {
	return max(min(f.Frames/20, 1<<24/(f.Width*f.Height), 128), 16)
}

// batches returns how many batches f's frames make.
func (f *Film) batches() int { return (f.Frames + f.batchFrames() - 1) / f.batchFrames() }

// Batch returns the first frame of a batch and the one after its last.
func (f *Film) Batch(i int) (from, to int) {
	return i * f.batchFrames(), min((i+1)*f.batchFrames(), f.Frames)
}
