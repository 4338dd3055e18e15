package tui

// newRank makes the Rank screen. While it is nil, the screen has no tab.
var newRank builder
