package naming

import (
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

const (
	ellipsis = "…"
	// Where there is no other limit, a label takes at most mostLabel cells. In fewer than leastLabel it says nothing.
	mostLabel  = 32
	leastLabel = 3
)

// cells returns the width of a name or a label. Most are ASCII, which spares the search for graphemes in every frame.
func cells(text string) int {
	if isASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

// truncate ends text in an ellipsis if it is too wide.
func truncate(text string, width int) string {
	switch {
	case len(text) <= width: // no character takes more cells than bytes
		return text
	case width > 0 && isASCII(text):
		return text[:width-1] + ellipsis
	}
	return ansi.Truncate(text, max(width, 0), ellipsis)
}

// Short returns a user's name, shortened in the middle if it is a long key. [Find] takes it for the name.
func (d *Directory) Short(user model.Name) string {
	if d == nil || !isLongKey(user) {
		return string(user)
	}
	if tail := d.tail(user); headLength+len(tail) < len(user)-1 {
		return string(user[:headLength]) + ellipsis + tail
	}
	return string(user)
}

// Show returns what stands for a user in a sentence or a list.
func (d *Directory) Show(user model.Name) string {
	label := d.Label(user)
	if label == "" || d.looks == nil {
		return d.WithName(user)
	}
	text, alone := d.fitLabel(user, label, mostLabel)
	if alone {
		return text
	}
	return text + d.brackets(user)
}

// WithName is [Directory.Show] with the [Directory.Short] name after every label.
func (d *Directory) WithName(user model.Name) string {
	if label := d.Label(user); label != "" {
		text, _ := d.fitLabel(user, label, mostLabel)
		return text + " (" + d.Short(user) + ")"
	}
	return d.Short(user)
}

// Fit is [Directory.Show] in at most so many cells. It cuts a label before the part of the name
// that follows it, so that cutting makes no two users look alike.
func (d *Directory) Fit(user model.Name, width int) string {
	if label := d.Label(user); label != "" {
		if text, alone := d.fitLabel(user, label, width); alone && width >= leastLabel {
			return text
		}
		brackets := d.brackets(user)
		if room := width - cells(brackets); room >= min(leastLabel, cells(label)) {
			text, _ := d.fitLabel(user, label, room)
			return text + brackets
		}
	}
	return d.fitShort(user, width)
}

// FitName returns as much of a user's name as fits: a key loses its middle, and another name its end.
func (d *Directory) FitName(user model.Name, width int) string {
	if len(user) <= width {
		return string(user)
	}
	return d.fitShort(user, width)
}

func (d *Directory) fitShort(user model.Name, width int) string {
	if short := d.Short(user); d == nil || !isKey(user) || cells(short) <= width {
		return truncate(short, width)
	}
	tail := d.tail(user)
	tail = tail[max(len(tail)-max(width-1, 0), 0):]
	return ansi.Truncate(string(user[:max(width-1-len(tail), 0)])+ellipsis+tail, max(width, 0), "")
}

// fitLabel returns a label as it is shown in so many cells, and whether that tells who it is.
func (d *Directory) fitLabel(user model.Name, label string, width int) (text string, alone bool) {
	quoted := needsQuotes(label)
	if quoted {
		label, width = strings.NewReplacer("“", "'", "”", "'", `"`, "'").Replace(label), width-2
	}
	text = label
	cut := cells(label) > width
	if cut {
		label = strings.TrimSpace(ansi.Truncate(label, width-1, ""))
		text = label + ellipsis
	}
	if quoted {
		text = "“" + text + "”"
	}
	return format.LeftToRight(text), d.isDistinct(user, label, cut)
}

// brackets returns what follows a label that does not tell who it is.
func (d *Directory) brackets(user model.Name) string {
	if isKey(user) {
		return " (" + d.tail(user) + ")"
	}
	return " (" + string(user) + ")"
}

// Join shows users with a separator between them.
func (d *Directory) Join(users []model.Name, separator string) string {
	shown := make([]string, len(users))
	for i, user := range users {
		shown[i] = d.Show(user)
	}
	return format.Join(shown, separator)
}

// FitList joins as many users with commas as fit in a width, and ends in an ellipsis if there are more.
func (d *Directory) FitList(users []model.Name, width int) (list string) {
	room := width
	for i, user := range users {
		if i > 0 {
			list, room = list+", ", room-len(", ")
		}
		shown := d.Show(user)
		if spare := room - cells(shown); spare > 0 || spare == 0 && i == len(users)-1 {
			list, room = list+shown, spare
			continue
		}
		if fitted := d.Fit(user, room); shown == string(user) {
			list += shown + ", "
		} else if fitted != d.fitShort(user, room) || room > 2*leastTail {
			list += fitted
		} else {
			list += ellipsis
		}
		break
	}
	return truncate(list, width)
}

// WholeList joins as many users with commas as fit whole in a width. Only the first is ever cut.
func (d *Directory) WholeList(users []model.Name, width int) string {
	if len(users) == 0 {
		return ""
	}
	list := d.Fit(users[0], width)
	for _, user := range users[1:] {
		longer := list + ", " + d.Show(user)
		if cells(longer) > width {
			break
		}
		list = longer
	}
	return list
}

// FitPair puts two users in place of the verbs of a pattern, such as "%s trusts %s", within a width.
func (d *Directory) FitPair(pattern string, first, second model.Name, width int) string {
	room := width - cells(fmt.Sprintf(pattern, "", ""))
	shown := d.Fit(first, max(room-cells(d.Show(second)), room/2, leastLabel))
	return fmt.Sprintf(pattern, shown, d.Fit(second, max(room-cells(shown), leastLabel)))
}

// FitChange words a change, such as "A trusts B", within a width.
func (d *Directory) FitChange(c model.Change, width int) string {
	return d.FitPair("%s "+string(c.Verb())+"s %s", c.From, c.To, width)
}

// InChange returns a change with its users as they are shown. The result is for messages only, and must not be applied.
func (d *Directory) InChange(c model.Change) model.Change {
	c.From, c.To = model.Name(d.Show(c.From)), model.Name(d.Show(c.To))
	return c
}

// Conclusion is [trust.Explanation.String] with its users as they are shown.
func (d *Directory) Conclusion(e trust.Explanation) string {
	e.Own = d.InChange(e.Own)
	return e.String()
}

// InError returns an error of the engine's with the user whom it names as they are shown.
func (d *Directory) InError(err error) error {
	full, ok := errors.AsType[*trust.CapError](err)
	if !ok || d == nil {
		return err
	}
	shown := *full
	shown.User = model.Name(d.Show(full.User))
	return &shown
}
