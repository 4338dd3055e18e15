package bits

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

func (s *Screen) memory() string {
	setup := s.bench.Setup()
	bytes, keys := setup.Bytes(), setup.Keys()
	if r := s.bench.Current(); r != nil {
		bytes = r.Bytes
	}
	size := format.Bytes(bytes)
	switch perKey := format.Share(8*bytes, keys); {
	case perKey >= 100:
		return fmt.Sprintf("%s, %s bits a key", size, format.Short(int(perKey+0.5)))
	case perKey > 0:
		return fmt.Sprintf("%s, %.1f bits a key", size, perKey)
	}
	return size
}

// fitting returns the first of some wordings that fits a width, or else the last.
func fitting(width int, wordings ...string) string {
	for _, text := range wordings {
		if canvas.Width(text) <= width {
			return text
		}
	}
	return wordings[len(wordings)-1]
}

// tail shortens a key from its start, because ids and addresses differ at the end.
func tail(key string, width int) string {
	if canvas.Width(key) <= width {
		return key
	}
	runes := []rune(key)
	runes = runes[max(len(runes)-max(width, 0), 0):]
	for len(runes) > 0 && canvas.Width(string(runes)) >= width {
		runes = runes[1:]
	}
	return "…" + string(runes)
}
