package lesson

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

func TestTheCourseHasNoMistakes(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	for _, l := range BuiltIn() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			for _, variant := range l.Variants() {
				testkit.Must(t, variant.Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), anyLength))
			}
		})
	}
}

func TestCheckFindsMistakesByLine(t *testing.T) {
	const bits = "set: screen bits|"
	for lines, want := range map[string]string{
		"say: x":                                                  "line 2: the network screen has nothing to show",
		"set: screen bit|say: x":                                  `line 3: "bit" is not one of network, bits, relations, queue, rank`,
		"set: hashes 3|say: x":                                    `line 3: "hashes" is no command of the network screen`,
		"set: trust A B|say: x":                                   "line 3: there is no network yet",
		"set: network ../secret.csv|say: x":                       `line 3: "../secret.csv" is neither a built-in network nor a file in the lesson's folder`,
		"set: network example|say: {vouchers Z}":                  "line 4: ",
		"set: network example|say: {row 9}":                       "line 4: there are 5 rows, and no number 9",
		bits + "set: add two words|say: x":                        `line 4: write this as "add KEY"`,
		bits + "set: hashes 0|say: x":                             "line 4: ",
		bits + "say: {rat}":                                       `line 4: "rat" is no figure of the bits screen; the nearest names are "rate"`,
		bits + "say: {bits/keys}":                                 `line 4: "bits/keys" is no figure`,
		bits + "say: {1 / 0}":                                     `line 4: "1 / 0" divides by zero`,
		bits + "say: {hash + 1}":                                  `line 4: "hash" is "xxh3", which is no number`,
		bits + "say: {bits as miles}":                             `line 4: "as" takes number, percent, bytes, score or tenths`,
		bits + "say: x|check: hashes > 3":                         "line 5: this does not hold once the step's change is made: hashes is 3",
		bits + "ask: Q|right: A|reply: R|wrong: B|reply: {nope}":  `line 8: "nope" is no figure`,
		bits + "do: x|until: hashes = 3|change: hashes 3|then: x": "line 5: this holds before the learner has done anything",
		bits + "do: x|until: hashes = 4|change: hashes 5|then: x": "line 5: this does not hold once the step's change is made: hashes is 5",
		bits + "do: x|until: kind = split-block|change: kind split-block|then: x": "line 6: this also moves hashes to 8",
	} {
		wantMistake(t, lines, parse(t, oneStep(lines)).Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), anyLength), want)
	}
}

func TestCheckReviewsEveryReply(t *testing.T) {
	l := parse(t, oneStep("set: screen bits|ask: Q|right: A|reply: fine|wrong: B|reply: too long"))
	err := l.Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), func(_ *Sandbox, c RenderedPage) error {
		if c.Text.String() == "too long" {
			return errors.New("no room")
		}
		return nil
	})
	wantMistake(t, "review", err, "line 8: no room")
}

func TestACancelledCheckBlamesNoLine(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := BuiltIn()[0].Check(ctx, testkit.Session(t, badgerstore.OpenMemory), anyLength); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFigures(t *testing.T) {
	const (
		bits      = "set: screen bits|"
		example   = "set: network example|"
		queue     = example + "set: screen queue|"
		relations = "set: screen relations|set: pairs a x,y,z|set: pairs b \"y,w w\"|"
		rank      = "set: network sybil|set: screen rank|"
	)
	for lines, want := range map[string]string{
		bits + "say: {2 + 3 * 4} {10 - 2 - 3} {12 / 2 / 3} {5k + 1,000}":                                "14 5 2 6000",
		bits + "say: {50% * 50%} {50% * 8} {1 / 4 as percent} {1% / 2%}":                                "25% 4 25% 0.5",
		bits + "note: was = bits|ask: Q|right: A|reply: {was} {bits}|wrong: B|reply: R|change: bits 64": "256 64",
		bits + "set: empty|set: next|say: {keys} {verdict} {clear} {lost}":                              `1 "present" 0 0`,
		bits + "set: plan 1,000 1%|say: {hashes} {needs - bits} {best-hashes}":                          "7 0 7",
		example + "say: {users} {statements} {direct} {indirect} {row 3} {ring G} {followers A}":        `8 8 2 3 "E" "absent" 2`,
		example + "set: distrust A E 2|say: {weight A E} {weight E A} {ring E} {jobs}":                  `-2 0 "absent" 0`,
		example + "set: viewer G|set: screen bits|set: map|say: {keys} {outsiders}":                     "3 4",
		queue + "set: pause on|set: trust A D|set: deliver 1|say: {jobs} {reached} {drifted}":           "1 1 0",
		queue + "set: lab|set: act lose|say: {last-act} {drifted} {paths 5 2}":                          `"lose" 2 125`,
		queue + "say: {read-maps compute-on-read} {read-cost compute-on-read} {read-cost recalculate}":  "3 6 5",
		relations + "set: and b|say: {query} {count} {members} {has b 'w w'}":                           `"a and b" 1 4 "yes"`,
		relations + "set: member y|set: toggle|set: or b|say: {has a y} {size a} {count}":               `"no" 2 4`,
		rank + "set: damping 0.5|set: metric vouchers|say: {leader vouchers} {damping} {all-fakes}":     `"erin" 0.5 40`,
	} {
		var last RenderedPage
		testkit.Must(t, parse(t, oneStep(lines)).Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), func(_ *Sandbox, c RenderedPage) error {
			if c.Guess == NoGuess {
				last = c
			}
			return nil
		}))
		if got := last.Text.String(); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", lines, got, want)
		}
	}
}

// A teacher's slip must end in a mistake, and never in a panic.
func TestEveryWordSurvivesAnyArgument(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	for _, screen := range screens {
		for _, setup := range []string{"", "set: context empty|", "set: network example|"} {
			l := parse(t, oneStep(setup+"set: screen "+string(screen)+"|say: x"))
			sandbox, err := l.Sandbox(t.Context(), testkit.Session(t, badgerstore.OpenMemory), l.Pages[0].SandboxKey())
			testkit.Must(t, err)
			words := vocabularyOf(screen)
			for _, argument := range []string{"", "0", "A", "pagerank", "recalculate", "lose", "on"} {
				for _, c := range words.commands {
					sandbox.Screen = screen
					wantPlaced(t, sandbox.run(t.Context(), []call{{line: 7, words: withArguments(c.usage, argument)}}))
				}
				e := sandbox.Snapshot().evaluator(t.Context())
				for _, f := range words.figures {
					_, err := e.compute(formula{line: 7, words: withArguments(f.usage, argument)})
					wantPlaced(t, err)
				}
			}
		}
	}
}

func withArguments(usage, argument string) []string {
	words := strings.Fields(usage)
	for i := range words[1:] {
		words[i+1] = argument
	}
	return words
}

func wantPlaced(t *testing.T, err error) {
	t.Helper()
	if mistake, _ := errors.AsType[Mistake](err); err != nil && mistake.Line != 7 {
		t.Errorf("%v has no line", err)
	}
}

func TestTheManualListsEveryWord(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "lesson-words.md"))
	testkit.Must(t, err)
	for _, screen := range screens {
		words := vocabularyOf(screen)
		var usages []string
		for _, c := range words.commands {
			usages = append(usages, strings.TrimSuffix(c.usage, " VALUE"))
		}
		for _, f := range words.figures {
			usages = append(usages, f.usage)
		}
		for _, usage := range usages {
			if !strings.Contains(string(manual), "`"+usage+"`") {
				t.Errorf("the manual lacks %q, of the %s screen", usage, screen)
			}
		}
	}
}

func TestALessonReadsANetworkBesideIt(t *testing.T) {
	folder := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(folder, "class.csv"), []byte("from,to\nann,bob\nbob,cat\n"), 0o600))
	l := parse(t, oneStep("set: network class.csv|set: viewer ann|say: x|check: vouchers cat = 1"))
	l.Folder = folder
	testkit.Must(t, l.Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), anyLength))
}
