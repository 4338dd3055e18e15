//go:build unix

package durability

import (
	"fmt"
	"strings"
	"testing"
)

func (d database) size() (total int64) {
	for _, length := range d.files() {
		total += length
	}
	return total
}

// The benchmark "wear" does the same at full scale, and times the start too.
func TestUseDoesNotBloatTheFolder(t *testing.T) {
	t.Parallel()
	d := newTown(t)
	fresh, files := d.size(), len(d.files())
	for i := range 40 {
		d.run([]string{"trust", "untrust"}[i%2], "Ada", "stranger")
	}
	if now := len(d.files()); now > files+3 {
		t.Errorf("40 short commands took the folder from %d files to %d", files, now)
	}
	var changes strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&changes, "trust Ada%[1]d stranger\nuntrust Ada%[1]d stranger\n", 2+i%49)
	}
	d.feed(changes.String(), "apply")
	if now := d.size(); now > 2*fresh+1<<20 {
		t.Errorf("changes that cancel out took the folder from %d bytes to %d", fresh, now)
	}
}
