package learn

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A row is a line of the panel, and the answer that it is a part of, if any.
type row struct {
	spans  []canvas.Span
	answer int
}

func wrap(width int, spans ...canvas.Span) (rows []row) {
	for _, line := range canvas.Wrap(width, spans...) {
		rows = append(rows, row{line, lesson.NoAnswer})
	}
	return rows
}

func headed(width int, style canvas.Style, head string, prose lesson.Prose) []row {
	return wrap(width, slices.Insert(spans(prose), 0, (style|canvas.Bold).Span(head))...)
}

// A pageState is what the learner has done that shows on a page.
type pageState struct {
	// solved says that they have just done the task.
	solved bool
	// hint counts from 1.
	hint int
}

// layOut breaks a page into rows.
func layOut(rendered lesson.RenderedPage, state pageState, width int) []row {
	switch {
	case rendered.Kind == lesson.Ask:
		return append(headed(width, canvas.Accent, "Predict: ", rendered.Text), answerRows(rendered, width)...)
	case rendered.Kind == lesson.Task || rendered.Kind == lesson.Play:
		return taskRows(rendered, state.hint, width)
	case rendered.Kind == lesson.Reply:
		return append(verdictRows(rendered, width), wrap(width, spans(rendered.Text)...)...)
	case rendered.Kind == lesson.Then && state.solved && rendered.Step.Puzzle:
		return headed(width, canvas.Good, "✓ Solved. ", rendered.Text)
	case rendered.Kind == lesson.Then && state.solved:
		return headed(width, canvas.Good, "✓ Done. ", rendered.Text)
	}
	return wrap(width, spans(rendered.Text)...)
}

// taskRows puts below a task its hint, or else what was wrong with the last number. Above it, if there is room, goes the guess that it tests.
func taskRows(rendered lesson.RenderedPage, hint, width int) []row {
	puzzle, head := rendered.Step.Puzzle, "Your turn: "
	if puzzle {
		head = "Puzzle: "
	}
	task := headed(width, canvas.Accent, head, rendered.Text)
	switch guess := rendered.Guess; {
	case hint > 0:
		return append(task, headed(width, canvas.Warn, fmt.Sprintf("Hint %d of %d: ", hint, len(rendered.Hints)), rendered.Hints[hint-1])...)
	case guess == lesson.NoGuess, puzzle && guess.Answer == rendered.Step.Right():
		return task
	case puzzle:
		if rendered.Correction == nil {
			rendered.Correction = lesson.Prose{{Text: "Try again."}}
		}
		return append(task, headed(width, canvas.Bad, "✗ Not "+canvas.Fit(guess.Typed, longestNumber)+". ", rendered.Correction)...)
	}
	if both := append(headed(width, canvas.Muted, "Your guess: ", guessed(rendered)), task...); len(both) <= textRows {
		return both
	}
	return task
}

const longestNumber = 16

func guessed(rendered lesson.RenderedPage) lesson.Prose {
	if rendered.Step.TakesNumber() {
		return lesson.Prose{{Text: canvas.Fit(rendered.Guess.Typed, longestNumber)}}
	}
	return rendered.Answers[rendered.Guess.Answer]
}

func answerRows(rendered lesson.RenderedPage, width int) (rows []row) {
	if rendered.Step.TakesNumber() {
		return nil
	}
	const indent = "     "
	for i, label := range rendered.Answers {
		lead := (canvas.Accent | canvas.Bold).Span("  " + answerKeys[i:i+1] + "  ")
		for _, line := range canvas.Wrap(width-len(indent), spans(label)...) {
			rows, lead = append(rows, row{slices.Insert(line, 0, lead), i}), canvas.Plain.Span(indent)
		}
	}
	return rows
}

func verdictRows(rendered lesson.RenderedPage, width int) []row {
	right := rendered.Answers[rendered.Step.Right()]
	switch {
	case rendered.Guess.Answer == rendered.Step.Right():
		return headed(width, canvas.Good, "✓ You were right: ", right)
	case rendered.Guess == lesson.NoGuess:
		return headed(width, canvas.Good, "✓ The answer: ", right)
	}
	return append(headed(width, canvas.Bad, "✗ You guessed: ", guessed(rendered)), headed(width, canvas.Good, "✓ The answer:  ", right)...)
}

func spans(prose lesson.Prose) []canvas.Span {
	spans := make([]canvas.Span, len(prose))
	for i, piece := range prose {
		switch piece.Mark {
		case lesson.Plain:
			spans[i] = canvas.Plain.Span(piece.Text)
		case lesson.Key:
			spans[i] = (canvas.Accent | canvas.Reverse).Span(unbroken(" " + piece.Text + " "))
		case lesson.Term:
			spans[i] = canvas.Bold.Span(piece.Text)
		case lesson.Label:
			spans[i] = labelled.Span(piece.Text)
		case lesson.Figure:
			spans[i] = (canvas.Info | canvas.Bold).Span(unbroken(written(piece.Value)))
		}
	}
	return spans
}

func unbroken(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

// written formats a figure as the screens do, so that the learner can find it there.
func written(v lesson.Value) string {
	switch {
	case v.Unit == lesson.Word:
		return v.Word
	case v.Unit == lesson.Share && v.Number < 0, v.Unit == lesson.Bytes && v.Number < 0:
		return "-" + written(lesson.Value{Unit: v.Unit, Number: -v.Number})
	case v.Unit == lesson.Share:
		return format.Percent(v.Number)
	case v.Unit == lesson.Tenths:
		return format.Tenths(v.Number)
	case v.Unit == lesson.Chance:
		return format.Chance(v.Number)
	case v.Unit == lesson.Score:
		return format.Score(v.Number)
	case v.Unit == lesson.Bytes:
		return format.Bytes(uint64(v.Number))
	case math.Abs(v.Number) >= 10:
		return format.Count(int64(math.Round(v.Number)))
	}
	return strconv.FormatFloat(v.Number, 'g', 2, 64)
}
