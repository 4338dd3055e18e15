package tui

import (
	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/tui/learn"
	"github.com/bloomvine/bloomvine/tui/screen"
)

// A LearnStart says what the Learn screen opens on.
type LearnStart struct {
	// Progress is where progress is kept. Without it, none is.
	Progress lesson.ProgressFile
	// Lesson, if set, is opened in place of the list.
	Lesson *lesson.Lesson
}

func newLearn(env *screen.Env, start Start) screen.Screen {
	s := learn.New(env, start.Session, start.Learn.Progress)
	if start.Learn.Lesson != nil {
		s.Open(start.Learn.Lesson)
	}
	return s
}
