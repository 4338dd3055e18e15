//go:build unix

package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

func TestTheExplorerFollowsOtherCommands(t *testing.T) {
	db := newDatabaseDir(t)
	tm := startTerminal(t, onTerminal(db), 120, 30).see("#example")
	wantOutput(t, onTerminal(db, "trust", "B", "Zed"), "B trusts Zed in example")
	tm.see("+Zed", "from outside → B trusts Zed")
	wantOutput(t, onTerminal(db, "load", "town", "--users", "50", "-c", "example", "--replace"), "context  example")
	tm.see("has loaded #example", "None yet")
	wantOutput(t, onTerminal(db, "context", "drop", "example"), "Dropped")
	tm.see("has dropped #example")
	wantOutput(t, onTerminal(db, "trust", "ann", "bob", "-c", "club"), "ann trusts bob in club")
	tm.see("#club", "Around ann")
	wantOutput(t, onTerminal(db, "trust", "cy", "dee", "-c", "choir"), "cy trusts dee in choir")
	tm.see("is changing #choir")
	startTerminal(t, onTerminal(db), 200, 30).see("(the explorer) holds its lock").exits(1)
	tm.send("q").exits(0)
}

func TestUndoNeverOverwritesAnotherCommand(t *testing.T) {
	db := newDatabaseDir(t)
	tm := startTerminal(t, onTerminal(db), 120, 30).see("#example")
	tm.send("tYan\r").see("Yan 0 direct").send("tZed\r").see("Zed 0 direct")
	wantOutput(t, onTerminal(db, "trust", "A", "Zed"), "already")
	wantOutput(t, onTerminal(db, "trust", "A", "Xan"), "A trusts Xan")
	tm.send("u").see("another command has since changed what A says about Zed")
	tm.send("u").see("undo → ")
	wantOutput(t, onTerminal(db, "map", "A"), "C\tdirect\t0\nXan\tdirect\t0\nZed\tdirect\t0\n")
	tm.send("q").exits(0)
}

func TestTheRelationsScreenFollowsOtherCommands(t *testing.T) {
	db := newDatabaseDir(t)
	wantOutput(t, onTerminal(db, "relation", "add", "club", "picnic", "ann"), "ann")
	tm := startTerminal(t, onTerminal(db), 120, 30).see("#example").send("3").see("picnic")
	wantOutput(t, onTerminal(db, "relation", "add", "club", "concert", "bob"), "bob")
	tm.see("concert", "has changed the relation club")
	wantOutput(t, onTerminal(db, "relation", "drop", "club"), "Dropped")
	tm.await("the relation to go", func() bool { return !strings.Contains(tm.screen(), "picnic") })
	tm.send("q").exits(0)
}

func TestPipedLinesOutlastADropOfTheOnlyContext(t *testing.T) {
	db := newDatabaseDir(t)
	cmd := onTerminal(db)
	feed, err := cmd.StdinPipe()
	testkit.Must(t, err)
	tm := startTerminal(t, cmd, 140, 30).see("#example")
	wantOutput(t, onTerminal(db, "context", "drop", "example"), "Dropped")
	tm.see("has dropped #example")
	fmt.Fprintln(feed, "trust ann bob")
	tm.see("#default", "Around ann", "1 line in").send("q").exits(0)
	wantOutput(t, onTerminal(db, "map", "ann"), "bob\tdirect")
}
