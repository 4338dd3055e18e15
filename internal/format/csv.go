package format

import "strings"

// CSVCell returns a name as a cell of CSV. One that a spreadsheet would run as a
// formula gets an apostrophe, which [UnescapeFormula] takes off again.
func CSVCell(name string) string {
	if IsFormula(name) {
		name = "'" + name
	}
	// A spreadsheet may split at semicolons too, and a reader may drop a leading byte-order mark.
	if strings.ContainsAny(name, "\",;\ufeff") || name[0] == '#' || name[0] == '%' {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// UnescapeFormula takes off the apostrophe that [CSVCell] put on a name.
func UnescapeFormula(name string) string {
	if name[0] == '\'' && IsFormula(name) {
		return name[1:]
	}
	return name
}

// IsFormula reports whether a spreadsheet would run a cell, but for its apostrophes. Some take the full-width signs too.
// A name that looks like a rounded number needs the same mark to show that it is text.
func IsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	return strings.IndexAny(cell, "=+-@＝＋－＠") == 0 || IsRoundedID(cell)
}
