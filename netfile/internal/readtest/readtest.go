// Package readtest runs the test cases of each format through [netfile.Read].
package readtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// A Case gives a text, and either the network in it as Describe spells it, or a part of the error.
type Case struct {
	Name, Text string
	Options    netfile.Options
	// Says is a part of the report.
	Want, Says, Fails string
}

// Run runs each case as a subtest.
func Run(t *testing.T, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			file, err := netfile.Read(t.Context(), strings.NewReader(c.Text), "", c.Options)
			switch {
			case c.Fails != "":
				WantError(t, err, c.Fails)
			case err != nil:
				t.Error(err)
			case Describe(file.Networks...) != c.Want:
				t.Errorf("got  %s\nwant %s", Describe(file.Networks...), c.Want)
			case !strings.Contains(fmt.Sprint(file.Report), c.Says):
				t.Errorf("the report does not say %q: %v", c.Says, file.Report)
			}
		})
	}
}

// A Question gives a text that is refused, and the network that comes of following the advice.
type Question struct {
	Name, Text string
	// Says is a part of the refusal.
	Says string
	// Take is the position of the choice to follow, and Value what to give for a setting that asks.
	Take        int
	Value, Want string
}

// Ask runs each question as a subtest.
func Ask(t *testing.T, questions []Question) {
	t.Helper()
	for _, q := range questions {
		t.Run(q.Name, func(t *testing.T) {
			_, err := netfile.Read(t.Context(), strings.NewReader(q.Text), "", netfile.Options{})
			WantError(t, err, q.Says)
			file, err := netfile.Read(t.Context(), strings.NewReader(q.Text), "", Follow(t, err, q.Take, q.Value))
			if err != nil {
				t.Fatal(ErrorText(err))
			} else if got := Describe(file.Networks...); got != q.Want {
				t.Errorf("got  %s\nwant %s", got, q.Want)
			}
		})
	}
}

// Follow returns the options that one of a refusal's choices sets.
func Follow(t *testing.T, refusal error, choice int, value string) (options netfile.Options) {
	t.Helper()
	problem, ok := errors.AsType[*model.ChoiceError](refusal)
	if !ok || choice >= len(problem.Choices) {
		t.Fatalf("there is no such choice in %s", ErrorText(refusal))
	}
	for _, setting := range problem.Choices[choice].Settings {
		if setting.Action == model.AskOption {
			setting.Value = value
		}
		if err := options.Apply(setting); err != nil {
			t.Fatal(err)
		}
	}
	return options
}

// Describe spells networks as "a>b; a>c -2 @5; (loner)", with "[context]" before any but the default.
func Describe(networks ...*model.Rows) string {
	var parts []string
	for _, network := range networks {
		g := network.Settle()
		if g.Context != model.DefaultContext {
			parts = append(parts, fmt.Sprintf("[%s]", g.Context))
		}
		linked := map[model.UserID]bool{}
		for e := range g.Edges() {
			part := fmt.Sprintf("%s>%s", g.Users[e.From], g.Users[e.To])
			if e.Weight != model.DefaultWeight {
				part += " " + e.Weight.String()
			}
			if e.Time.Known() {
				part += " @" + e.Time.String()
			}
			parts, linked[e.From], linked[e.To] = append(parts, part), true, true
		}
		for u, name := range g.Users {
			if !linked[model.UserID(u)] {
				parts = append(parts, fmt.Sprintf("(%s)", name))
			}
		}
	}
	return strings.Join(parts, "; ")
}

// WantError checks that err, as [ErrorText] spells it, has this part.
func WantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(ErrorText(err), part) {
		t.Errorf("got the error %s, want one with %q", ErrorText(err), part)
	}
}

// ErrorText adds the choices of an error to its text, as in: ; ignore it weight="none".
func ErrorText(err error) string {
	text := fmt.Append(nil, err)
	if problem, ok := errors.AsType[*model.ChoiceError](err); ok {
		for _, choice := range problem.Choices {
			text = fmt.Append(text, "; ", choice.Effect)
			for _, s := range choice.Settings {
				text = fmt.Appendf(text, " %s=%q", s.Option, s.Value)
			}
		}
	}
	return string(text)
}

// UTF16 encodes text as little-endian UTF-16.
func UTF16(text string) string {
	var encoded []byte
	for _, r := range text {
		encoded = append(encoded, byte(r), byte(r>>8))
	}
	return string(encoded)
}

// Fuzz checks that any text gives a valid network or a printable error.
func Fuzz(f *testing.F, format netfile.Format, seeds []Case) {
	for _, seed := range seeds {
		f.Add(seed.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := netfile.Read(t.Context(), strings.NewReader(text), "", netfile.Options{Format: format})
		if err != nil {
			checkPrintable(t, ErrorText(err))
			return
		}
		checkPrintable(t, slices.Concat(file.Report.Ignored, file.Report.Notes)...)
		for _, network := range file.Networks {
			if len(slices.Compact(slices.Sorted(slices.Values(network.Users)))) != len(network.Users) {
				t.Errorf("a name comes twice in %q", network.Users)
			}
			for change := range network.Changes() {
				if err := change.Validate(); err != nil {
					t.Errorf("the row %v: %v", change, err)
				}
			}
		}
	})
}

func checkPrintable(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if model.Printable(text) != text {
			t.Errorf("%q is not safe to print", text)
		}
	}
}
