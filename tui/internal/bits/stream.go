package bits

import (
	"time"

	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// feedInterval is the time between two looks at a feed.
const feedInterval = 2 * screen.FrameTime

// keepStreaming has the timer run exactly while the workbench streams, or until a feed's end has been read.
func (s *Screen) keepStreaming() {
	if feed, r := s.bench.Setup().Feed(), s.bench.Current(); feed != nil && (r == nil || !r.Flow.Ended) {
		if !s.stream.Running() {
			s.stream.After(feedInterval, func() { s.ticks++ })
		}
		return
	}
	if !s.bench.Streaming {
		s.stream.Stop()
		return
	}
	if s.stream.Running() {
		return
	}
	keys := max(s.bench.Speed/int(time.Second/screen.FrameTime), 1)
	s.stream.Every(time.Duration(keys)*time.Second/time.Duration(s.bench.Speed), func() {
		// A stream that is faster than the machine waits for it, so that a pause stops it at once.
		if !s.observing.Running() {
			s.bench.StreamKeys(keys)
		}
	})
}
