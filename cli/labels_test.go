//go:build unix

package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

// followsAndProfiles returns Nostr events in which Ann follows two users called jack, at a second.
func followsAndProfiles(second int) string {
	key := func(digit string) string { return strings.Repeat(digit, 64) }
	var events strings.Builder
	fmt.Fprintf(&events, `{"kind":3,"pubkey":%q,"created_at":%d,"tags":[["p",%q],["p",%q]]}`+"\n", key("a"), second, key("b"), key("c"))
	for digit, label := range map[string]string{"a": "Ann", "b": "jack", "c": `Jack\\u001b\\u202e`} {
		fmt.Fprintf(&events, `{"kind":0,"pubkey":%q,"created_at":%d,"content":"{\"name\":\"%s\"}"}`+"\n", key(digit), second, label)
	}
	return events.String()
}

func TestTerminalTablesShowLabelsAndShortKeys(t *testing.T) {
	db := newDatabaseDir(t)
	load := onTerminal(db, "load", "-")
	load.Stdin = strings.NewReader(followsAndProfiles(5))
	wantOutput(t, load, "for 3 users")
	for command, want := range map[string]string{
		"map aaaaaaaa…aaaa":               "bbbbbbbb…bbbb jack direct 0 0 cccccccc…cccc Jack direct 0",
		"rank aaaaaaaa…aaaa":              "bbbbbbbb…bbbb jack 0.2",
		"why aaaaaaaa…aaaa bbbbbbbb…bbbb": "Ann (aaaaaaaa…aaaa) → jack (bbbbbbbb…bbbb) 1 independent chain",
		"stats":                           "Jack (cccccccc…cccc) 1",
		"export":                          "aaaaaaaa…aaaa Ann bbbbbbbb…bbbb jack 1 5",
		"export --computed":               "aaaaaaaa…aaaa Ann cccccccc…cccc Jack direct",
	} {
		startTerminal(t, onTerminal(db, strings.Fields(command)...), 120, 50).see(want).exits(0)
	}
}

func TestEventsComeThroughTheExplorersPipe(t *testing.T) {
	db := newDatabaseDir(t)
	lines, feed, err := os.Pipe()
	testkit.Must(t, err)
	defer lines.Close()
	defer feed.Close()
	cmd := onTerminal(db, "-c", "nostr")
	cmd.Stdin = lines
	tm := startTerminal(t, cmd, 140, 30).see("Nobody is here yet")
	fmt.Fprint(feed, followsAndProfiles(5))
	tm.see("Around Ann", "jack (bbbb) 0 direct", "Jack (cccc) 0 direct")
	fmt.Fprint(feed, followsAndProfiles(99_999_999_999))
	tm.see("dated in the future", "8 lines in")

	// Undo takes back one statement, and the same list does not bring it back. A newer one does.
	tm.send("u").see("undo → Ann untrusts Jack (cccc)", "1 direct")
	fmt.Fprint(feed, followsAndProfiles(5))
	tm.see("12 lines in", "1 direct")
	fmt.Fprint(feed, followsAndProfiles(6))
	tm.see("2 direct").send("q").exits(0)
}
