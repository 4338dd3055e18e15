//go:build unix

package cli

import (
	"strings"
	"testing"
)

func TestYearsAreNotShownAsDatesIn1970(t *testing.T) {
	db := newDatabaseDir(t)
	load := onTerminal(db, "load", "-")
	load.Stdin = strings.NewReader("from,to,time\nann,bob,2018\nbob,cy,2019\n")
	wantOutput(t, load, "3 users")
	for command, want := range map[string]string{"user cy": "bob 1 2019", "why ann cy": "bob vouches 1 2019"} {
		startTerminal(t, onTerminal(db, strings.Fields(command)...), 120, 50).see(want).exits(0)
	}
}
