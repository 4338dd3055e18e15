package tui

// newQueue makes the Queue screen. While it is nil, the screen has no tab.
var newQueue builder
