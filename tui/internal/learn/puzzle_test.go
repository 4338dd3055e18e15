package learn

import (
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

const puzzles = `format: 2
title: Puzzles
step: Climb
pick: who = F D
pick: friend = B C
set: network example
show: map
puzzle: Put {who} first among the indirect.
moves: 2
hint: Count vouchers.
hint: Type ` + "`:trust {friend} {who}` `enter` `:untrust B E` `enter`" + `.
until: vouchers who > vouchers E
until: viewer = A
change: trust {friend} {who}
change: untrust B E
then: {who} has {vouchers who}.
step: Count
puzzle: How many users?
answer: users
miss: direct + indirect
reply: That is only the map.
then: There are {users}.
step: Guess
ask: What share of them does A trust?
answer: direct / users as percent
reply: Two of eight.`

func TestAPuzzleCountsMovesAndGivesHintsOnRequest(t *testing.T) {
	l := open(t, puzzles).Want("Puzzle: Put F first", "moves: 0 of 2", "> give up").WantNo("Count vouchers")
	l.Press("H").Want("Hint 1 of 2: Count vouchers.").Press("H").Want("Hint 2 of 2: Type").Press("H").Want("Hint 1 of 2").AnySize()
	for _, change := range []string{"trust G H", "trust B F", "untrust B E"} {
		l.Type(":" + change).Press("enter")
	}
	l.Want("that is 3 moves, and the puzzle allows 2").Press("u u").Want("moves: 1 of 2").Press("u")
	l.Type(":untrust C E").Press("enter").Type(":trust B F").Press("enter").Want("✓ Solved. F has 2.")
}

func TestANumberIsTyped(t *testing.T) {
	l := open(t, puzzles).Press("> enter").Want("How many users?", "type a number")
	l.Press("5 enter").Want("✗ Not 5. That is only the map.").Press("1 2 enter").Want("✗ Not 12.").WantNo("only the map")
	l.Type("=qq").Press("enter").Want("type a number, such as").AnySize().Press("ctrl+u 8 enter").Want("✓ Solved. There are 8.")
	l.Press("enter enter").Want("Make a guess first").Press("3 0 enter").Want("✗ You guessed: 30", "The answer: 25%")
	l.Press("<").Type("1/4").Press("enter").Want("✓ You were right")
	l.Press("enter").Want("0 of 1 prediction right and 1 of 2 puzzles solved")
}

func TestEveryVariantOfAPuzzleIsSolvedByItsLastHint(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	asked := map[string]bool{}
	for _, seed := range []string{"", "Ana", "Ben", "Cy", "Dee"} {
		l := open(t, puzzles)
		l.screen.seed = seed
		l.Press("q enter")
		asked[plain(l.rendered().Text)] = true
		l.play()
	}
	if len(asked) != 2 {
		t.Errorf("the seeds ask %v", asked)
	}
}

func TestQGoesBackToTheListAndThenQuits(t *testing.T) {
	l := open(t, puzzles)
	if l.Press("t q").Want("A trusts q").Press("esc q").Want("Lessons", "Puzzles"); l.Quit() {
		t.Fatal("q in a lesson quit the explorer")
	}
	if !l.Press("q").Quit() {
		t.Error("q on the list did not quit")
	}
}

func TestAPictureShowsHidesAndPoints(t *testing.T) {
	l := open(t, `format: 2
title: Pictures
step: One
set: network example
show: users
say: Only the users.
show: map users
point: users
say: Two panes.
point: users H
say: A row.
step: Two
do: Still two.
show: all
hide: users
then: The rest.`)
	l.Want("╭ Users").WantNo("map", "┏").Press("enter").Want("┏ Users", "A's").Press("enter").WantNo("┏")
	if x, y := l.Find("▶"); x != 0 || !strings.Contains(strings.Split(l.View(), "\n")[y], "H") {
		t.Errorf("the wrong row is marked:\n%s", l.View())
	}
	l.AnySize().Press("enter").WantNo("▶", "Changes", "hidden").Press("P").WantNo("changes").Press("0 esc").WantNo("Changes")
	l.Press(">").Want("Changes").WantNo("╭ Users")
}

func TestAPaneThatTheScreenLacksIsAMistake(t *testing.T) {
	for line, want := range map[string]string{
		"show: map mop":    `line 5: on the network screen, "mop" is no pane; there are users, map,`,
		"point: mop E":     `line 5: on the network screen, "mop" is no pane`,
		"hide: users.tall": `line 5: on the network screen, "tall" is no part of users`,
	} {
		l, err := lesson.Parse(strings.NewReader("format: 2\ntitle: T\nstep: S\nset: network example\n" + line + "\nsay: x\nsay: y"))
		testkit.Must(t, err)
		if err := l.Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), CheckPicture); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestARowIsPointedAtByItsName(t *testing.T) {
	open(t, "format: 2\ntitle: T\nstep: S\nset: network example\nset: screen rank\nset: working on\nshow: working\npoint: working E\nsay: B trusts E too.").Want("▶ E nobody")
}

func TestAToggledCellIsAMoveUntilItIsToggledBack(t *testing.T) {
	l := open(t, "format: 2\ntitle: T\nstep: S\nset: screen relations\nset: pairs a x,y,z\nset: pairs b x\nset: checkboxes on\n"+
		"puzzle: Empty a.\nmoves: 3\nuntil: size a = 0\nchange: toggle\nthen: So.")
	l.Press("space").Want("moves: 1 of 3").Press("down right space").Want("moves: 2 of 3").Press("space").Want("moves: 1 of 3")
}

func TestAPuzzleSaysWhichRuleIsBroken(t *testing.T) {
	l := open(t, "format: 2\ntitle: T\nstep: S\npick: who = D F\nset: network example\npuzzle: More for {who}.\n"+
		"until: followers who = 2\nchange: trust C {who}\ncheck: weight A who = 0\nthen: So.")
	l.Press("t D enter").Want(`that breaks a rule of the puzzle: "weight A D" is 1`)
}
