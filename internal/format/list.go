package format

import (
	"fmt"
	"strings"
)

// Join writes names with a separator between them.
func Join[Name ~string](names []Name, separator string) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, separator)
}

// Quoted lists the first few of one or more names for a message: "a", "b" or "c".
func Quoted[Name ~string](names []Name, conjunction string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%q", name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("%d more", len(names)-most))
	}
	last := len(quoted) - 1
	if last == 0 {
		return quoted[0]
	}
	return strings.Join(quoted[:last], ", ") + conjunction + quoted[last]
}
