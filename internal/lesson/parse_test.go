package lesson

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

func TestParseFindsMistakesByLine(t *testing.T) {
	const question = "ask: Q|right: A|reply: R|wrong: B|reply: R"
	for lines, want := range map[string]string{
		"sya: hello":                                `line 3: "sya" is no keyword; the nearest names are "say"`,
		"say: a sentence|that goes on":              "line 4: start the line with a keyword",
		"say:":                                      `line 3: nothing follows "say:"`,
		"say: x|title: late":                        `line 4: "title:" comes once`,
		"say: x|set: screen bits":                   `line 4: "set:" cannot follow "say:"`,
		"say: x|format: 3":                          `line 4: this bloomvine reads formats 1 and 2, not "3"`,
		"say: 2 * 3":                                `line 3: a * has no partner`,
		"say: {rate":                                `line 3: a { has no partner`,
		"say: rate}":                                `line 3: a } has no partner`,
		"say: {}":                                   "line 3: a figure or a number is missing",
		"say: {bits / }":                            "line 3: a figure or a number is missing",
		"say: {bits = 3}":                           "line 3: a comparison belongs after",
		"say: caf\xe9":                              "line 3: this is not plain text in UTF-8",
		"say: \x1b[2J":                              "line 3: this is not plain text in UTF-8",
		"set: key 'open|say: x":                     "line 3: a quote is not closed",
		"set: # nothing|say: x":                     "line 3: there is only a comment",
		"note: rate|say: x":                         "line 3: a note is one word",
		"note: 5 = rate|say: x":                     "line 3: a note is one word",
		"say: x|check: rate<1%":                     "line 4: write one comparison",
		"say: x|check: 1 < rate < 2":                "line 4: write one comparison",
		"set: screen bits":                          "line 2: this step has no text",
		"say: x|right: A|reply: R":                  `line 4: an answer needs an "ask:"`,
		"ask: Q|right: A|reply: R":                  `line 3: a question takes one "right:" and 1 to 3 "wrong:", not 1 and 0`,
		question + "|right: C|reply: R":             `line 3: a question takes one "right:" and 1 to 3 "wrong:", not 2 and 1`,
		question + "|wrong: C":                      `line 8: this answer has no "reply:"`,
		question + "|reply: again":                  `line 8: each "reply:" follows its own`,
		"do: x|do: y":                               `line 4: a step has one "do:"`,
		"say: x|until: a = 1|change: a 1":           `line 4: "until:" needs a "do:"`,
		"do: x|until: a = 1":                        `line 4: add a "change:"`,
		"do: x|change: a 1":                         `line 4: add an "until:"`,
		"do: x|until: a = 1|change: a 1":            `line 5: add a "then:"`,
		strings.Repeat("say: x|step: S|", maxSteps): "line 102: a lesson has at most 50 steps",
	} {
		_, err := Parse(strings.NewReader(oneStep(lines)))
		wantMistake(t, lines, err, want)
	}
	for source, want := range map[string]string{
		"step: S\nsay: x":  `line 1: the lesson has no "title:"`,
		"title: T":         `line 1: the lesson has no "step:"`,
		"title: T\nsay: x": `line 2: "say:" belongs in a step`,
	} {
		_, err := Parse(strings.NewReader(source))
		wantMistake(t, source, err, want)
	}
}

func TestParseListsEveryMistakeInOrder(t *testing.T) {
	_, err := Parse(strings.NewReader(oneStep("say: {|oops|say: `")))
	mistakes, _ := errors.AsType[Mistakes](err)
	if len(mistakes) != 3 || mistakes[0].Line != 3 || mistakes[1].Line != 4 || mistakes[2].Line != 5 {
		t.Errorf("got %v", err)
	}
}

func TestParseRefusesAHugeFile(t *testing.T) {
	if _, err := Parse(strings.NewReader(oneStep("say: " + strings.Repeat("x ", maxBytes)))); err == nil || !strings.Contains(err.Error(), "256 KiB") {
		t.Errorf("got %v", err)
	}
}

func TestALessonAsPeopleSaveIt(t *testing.T) {
	clean := oneStep("set: bits 64|say: Zoë's {bits} bits|  go on|ask: Q|right: A|reply: R|wrong: B|reply: S|")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	testkit.Must(t, err)
	for name, source := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"trailing blanks": strings.ReplaceAll(clean, "\n", " \t\n"),
		"no last newline": strings.TrimSpace(clean),
		"indented":        strings.ReplaceAll(clean, "\n", "\n\t"),
		"capitals":        strings.NewReplacer("say:", "Say :", "reply:", "REPLY:").Replace(clean),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
	} {
		if !reflect.DeepEqual(parse(t, source), parse(t, clean)) {
			t.Errorf("%s reads as another lesson", name)
		}
	}
}

func TestMarks(t *testing.T) {
	parsed, err := parseText(1, "Press `t`, *now* [here]: \\{2 \\* 3\\} in C:\\dir")
	testkit.Must(t, err)
	marked := slices.DeleteFunc(slices.Clone(parsed.pieces), func(p Piece) bool { return p.Mark == Plain })
	if got := parsed.pieces.String(); got != `Press t, now here: {2 * 3} in C:\dir` || !slices.Equal(marked, Prose{{Mark: Key, Text: "t"}, {Mark: Term, Text: "now"}, {Mark: Label, Text: "here"}}) {
		t.Errorf("got %q, with %v", got, marked)
	}
}

func FuzzParse(f *testing.F) {
	paths, _ := fs.Glob(files, "lessons/*")
	for _, path := range paths {
		source, _ := files.ReadFile(path)
		f.Add(string(source))
	}
	f.Add(oneStep("say: {1 + 2 * 3 as percent} \\* `a`|check: 'a b' != 1,000"))
	f.Fuzz(func(t *testing.T, source string) {
		l, err := Parse(strings.NewReader(source))
		if mistakes, ok := errors.AsType[Mistakes](err); ok {
			if len(mistakes) == 0 || mistakes[0].Line < 1 || mistakes[len(mistakes)-1].Line > len(source)+1 {
				t.Fatalf("the mistakes have no place: %v", mistakes)
			}
		}
		if err != nil {
			return
		}
		for i, page := range l.Pages {
			if page.Kind == Task && (i+1 == len(l.Pages) || l.Pages[i+1].Step != page.Step || !page.Step.TakesNumber() && !l.Pages[i+1].SandboxKey().changed) {
				t.Fatalf("the task of step %d leads nowhere", page.Step.Number)
			}
			if page.textFor(NoGuess).line == 0 {
				t.Fatalf("page %d has no text", i)
			}
		}
	})
}
