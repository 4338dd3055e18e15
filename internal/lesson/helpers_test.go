package lesson

import (
	"errors"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

// oneStep returns a lesson whose first step has these lines, separated by "|". They begin at line 3.
func oneStep(lines string) string {
	return "title: T\nstep: S\n" + strings.ReplaceAll(lines, "|", "\n")
}

// inFormat2 is [oneStep] in that format, with the lines beginning at line 4.
func inFormat2(lines string) string { return "format: 2\n" + oneStep(lines) }

func parse(t *testing.T, source string) *Lesson {
	t.Helper()
	l, err := Parse(strings.NewReader(source))
	testkit.Must(t, err)
	return l
}

func anyLength(*Sandbox, RenderedPage) error { return nil }

// wantMistake fails unless err is one mistake, which begins as wanted.
func wantMistake(t *testing.T, source string, err error, want string) {
	t.Helper()
	if mistakes, _ := errors.AsType[Mistakes](err); len(mistakes) != 1 || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("%q:\ngot  %v\nwant %s", source, err, want)
	}
}

func (p Prose) String() string {
	var text strings.Builder
	for _, piece := range p {
		if text.WriteString(piece.Text); piece.Mark == Figure {
			text.WriteString(piece.Value.String())
		}
	}
	return text.String()
}
