package tui

// newBits makes the Bits screen. While it is nil, the screen has no tab.
var newBits builder

// A BitsStart says what the Bits screen opens on.
type BitsStart struct{}
