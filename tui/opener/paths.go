package opener

import (
	"context"

	"github.com/bloomvine/bloomvine/tui/widget"
)

// Paths returns the folders and files that complete a typed path, for a prompt. It reads the disk.
func Paths(ctx context.Context, typed string) (paths []widget.Suggestion) {
	for _, c := range choices(ctx, typed) {
		if c.kind != fixture && c.name != ".."+separator {
			paths = append(paths, widget.Suggestion{Text: c.path, Note: c.note})
		}
	}
	return paths
}
