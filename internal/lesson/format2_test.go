package lesson

import (
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

func TestMistakesOfFormat2(t *testing.T) {
	const (
		bits = "set: screen bits|"
		goal = "|until: hashes = 4|change: hashes 4|then: x"
	)
	for lines, want := range map[string]string{
		"show: grid.|say: x":                                            "line 4: name a pane",
		"pick: n = 1|say: x":                                            "line 4: a pick is one word",
		"pick: n = 1 2|pick: m = 1 2 3|say: x":                          "line 5: the picks of a step vary together",
		"say: x|hint: y":                                                "line 5: a hint needs",
		"say: `{1 +}`":                                                  "line 4: a figure or a number is missing",
		"puzzle: x|then: y":                                             `line 4: a puzzle takes either an "until:" or an "answer:"`,
		"puzzle: x|answer: 1":                                           `line 4: add a "then:"`,
		"puzzle: x|answer: 1|reply: y|then: z":                          `line 6: what follows a solved puzzle belongs in a "then:"`,
		"puzzle: x|answer: 1|miss: 2|then: z":                           `line 6: this answer has no "reply:"`,
		"puzzle: x|answer: 1|moves: 2|then: z":                          `line 6: "moves:" needs an "until:"`,
		"ask: x|miss: 1|reply: y":                                       `line 5: a step takes one "answer:"`,
		"ask: x|answer: 1|reply: y|wrong: z|reply: y":                   "line 7: a question has either",
		"do: x|moves: 2" + goal:                                         `line 5: "moves:" needs a "puzzle:"`,
		"puzzle: x|moves: none" + goal:                                  `line 5: "moves:" takes a whole number`,
		bits + "note: bits = bits * 2|say: x":                           `line 5: "bits" is a figure already`,
		bits + "set: keys {nope}|say: x":                                `line 5: "nope" is no figure`,
		bits + "puzzle: x|free: bots" + goal:                            `line 6: "bots" is no setting of the bits screen`,
		bits + "puzzle: x|moves: 1|change: bits 64" + goal:              "line 7: this takes 2 moves, and the puzzle allows 1",
		bits + "puzzle: x|answer: 9|within: 1|miss: 8|reply: y|then: z": "line 8: this is 8, which counts as the right answer",
	} {
		l, err := Parse(strings.NewReader(inFormat2(lines)))
		if err == nil {
			err = l.Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), anyLength)
		}
		wantMistake(t, lines, err, want)
	}
}

func TestFormat1KeepsItsMeaning(t *testing.T) {
	var got string
	l := parse(t, oneStep("set: screen bits|set: key {x}|note: fakes = 7|say: {key} {fakes} `{y}` and a|  hint: this"))
	testkit.Must(t, l.Check(t.Context(), testkit.Session(t, badgerstore.OpenMemory), func(_ *Sandbox, page RenderedPage) error {
		got = page.Text.String()
		return nil
	}))
	if want := `"{x}" 7 {y} and a hint: this`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	_, err := Parse(strings.NewReader(oneStep("show: grid|say: x")))
	wantMistake(t, "show", err, `line 3: "show:" needs the line "format: 2"`)
}

func TestTypedNumbers(t *testing.T) {
	for answer, typed := range map[string]struct{ right, wrong string }{
		"1,250":                {"1250|1,250| 1250 |1250.0|1.25k", "1251|1.25|1250%"},
		"1 / 3":                {"0.33|0,333|1/3|33%|.335", "0.3|0.34|33"},
		"25%":                  {"25|25 %|0.25|1/4", "26|2.5|0.25%"},
		"2,048 as bytes":       {"2048|2 KiB|2kib", "2|16384"},
		"100|within: 10%":      {"90|110", "89|111"},
		"50%|within: 2%":       {"48|52%", "47.9"},
		"0 - 2|within: 1 / 10": {"-2|\u22122.1", "2"},
	} {
		l := parse(t, inFormat2("set: screen bits|puzzle: x|answer: "+answer+"|then: y"))
		sandbox, err := l.Sandbox(t.Context(), testkit.Session(t, badgerstore.OpenMemory), l.Pages[0].SandboxKey())
		testkit.Must(t, err)
		for want, texts := range map[int]string{0: typed.right, NoAnswer: typed.wrong} {
			for text := range strings.SplitSeq(texts, "|") {
				if guess, err := sandbox.Snapshot().Judge(text); err != nil || guess.Answer != want {
					t.Errorf("for %s, %q gives %v and %v", answer, text, guess, err)
				}
			}
		}
		for _, text := range []string{"", "ten", "1/0", "nan", "inf/1"} {
			if _, err := sandbox.Snapshot().Judge(text); err == nil {
				t.Errorf("%q passes for a number", text)
			}
		}
	}
}

// A teacher must be able to see what a student saw, with any later release.
func TestASeedAlwaysPicksTheSame(t *testing.T) {
	l := parse(t, inFormat2("pick: n = 0 1 2 3 4 5 6 7 8 9|say: x|step: T|pick: m = 0 1 2 3 4 5 6 7 8 9|say: y"))
	for seed, want := range map[string][2]int{"": {}, "Zoë Ng": {4, 8}, " ZOE\u0308  ng ": {4, 8}} {
		picked := l.Seeded(seed).picked
		if got := [2]int{picked[l.Steps[0]], picked[l.Steps[1]]}; got != want {
			t.Errorf("%q picks %v, want %v", seed, got, want)
		}
	}
}

func TestARewrittenLessonBeginsAgain(t *testing.T) {
	first, second := parse(t, oneStep("say: x|step: T|say: y")), parse(t, oneStep("say: x|step: New|say: y"))
	record := Record{Step: 2, Edition: first.Edition, Finished: true}
	if record.For(first) != record || record.For(second) != (Record{Finished: true}) || (Record{Step: 2}).For(first).Step != 0 {
		t.Errorf("got %v and %v", record.For(first), record.For(second))
	}
}

func FuzzReadReport(f *testing.F) {
	f.Add(`{"bloomvine_report":1,"lessons":[{"steps":[{"puzzle":true}],"events":[{"action":"answer","step":1,"answer":"3"},{"action":"solved","step":1}]}]}`)
	f.Add(`{"bloomvine_report":1,"lessons":[`)
	f.Fuzz(func(t *testing.T, source string) {
		report, err := ReadReport(strings.NewReader(source))
		if err != nil {
			return
		}
		var tally Tally
		tally.Add("file", report)
		for _, r := range tally.Results() {
			if r.Right > r.Questions || r.Solved > r.Puzzles || r.Spent < 0 {
				t.Errorf("got %+v", r)
			}
		}
		for _, q := range tally.Questions() {
			if _, students := q.CommonestWrong(); students > q.Missed || q.Missed > q.Tried {
				t.Errorf("got %+v", q)
			}
		}
	})
}
