// Package palette holds the colours that the explorer and exported pictures share.
// Each has a middle lightness, so that it reads on black and on white.
package palette

// A Colour is written as in CSS: "#16997a".
type Colour string

// The colours that mean one thing everywhere.
const (
	// Grey has the same contrast on white as on the near-black of most dark terminals.
	Grey     Colour = "#767a83"
	Accent   Colour = "#9668f0"
	Trust    Colour = "#16997a"
	Distrust Colour = "#e2533c"
	Doubt    Colour = "#b87a00"
	Data     Colour = "#3287e0"
)

// Communities are taken in turn, from the largest community on. None is red, which means distrust.
var Communities = [...]Colour{"#3287e0", "#cf8500", "#16997a", "#c457c4", "#7d9c1c", "#7f74ee", "#1ba3c4", "#d8659a", "#a67c52", "#5f8fa3"}

// IsColoured reports whether a community is large enough, among all users, to get a colour. The others are grey.
func IsColoured(size, users int) bool { return size > 1 && 2000*size >= users }
