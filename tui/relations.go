package tui

// newRelations makes the Relations screen. While it is nil, the screen has no tab.
var newRelations builder
