package tui

// newLearn makes the Learn screen. While it is nil, the screen has no tab.
var newLearn builder

// A LearnStart says what the Learn screen opens on.
type LearnStart struct{}
