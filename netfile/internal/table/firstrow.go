package table

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// checkFirstRow compares a first row that was read as data with the whole network, which may show that it is none.
func (l *edgeList) checkFirstRow() error {
	if l.header != nil || !l.options.guessesHeader() || l.context != noColumn {
		return nil
	}
	first := l.body[0]
	from, to := value.At(first.cells, l.from), value.At(first.cells, l.to)
	network, err := l.file.Network("")
	switch {
	case err != nil:
		return err
	case l.dataRows > 3 && len(first.cells) == 2 && l.givesSizes(from, to, len(network.Users)):
		return errMayBeHeader(first.row, "are the numbers of users and of rows")
	case !l.mayBeHeadings(from, to) || slices.ContainsFunc(first.cells, isNumberOrDate) || l.body[1:].repeats([]string{from, to}) > 0:
	case l.dataRows > 2 && network.StartsApart():
		return errMayBeHeader(first.row, "come up in no other row")
	case l.whole: // other pairs stand alone too, so nothing speaks for either reading
		l.file.Report.Note(fmt.Sprintf("%.40q and %.40q on line %d are read as users, but nothing shows that they are not a header", from, to, first.line()))
	}
	return nil
}

// givesSizes reports whether the first row counts the users and the rows below it, as in files for programming contests.
func (l *edgeList) givesSizes(from, to string, allUsers int) bool {
	users, isNumber := format.ParseDigits(from)
	if !isNumber || to != strconv.Itoa(l.dataRows-1) {
		return false
	}
	const mostUnmentioned = 2
	usersBelow := allUsers - 2 + l.body[1:].repeats([]string{from, to})
	return usersBelow <= int(users) && int(users) <= usersBelow+mostUnmentioned
}

// checkFirstRow is [edgeList.checkFirstRow] for a relation. The first pair stands out if its
// event and its member never come again, while every other event has several members.
func (l *pairList) checkFirstRow(p *model.Pairs) error {
	if l.header != nil || !l.options.guessesHeader() || l.isMatrix || len(p.TookPart[0]) > 1 || !l.mayBeHeadings(string(p.Events[0]), string(p.Members[0])) {
		return nil
	}
	if all(p.TookPart[1:], func(members []model.MemberIndex) bool { return len(members) > 1 && !slices.Contains(members, 0) }) {
		return errMayBeHeader(l.body[0].row, "come up in no other row")
	}
	return nil
}

// mayBeHeadings reports whether the two names in the first row could be headings that we do not know.
func (t *table) mayBeHeadings(one, other string) bool {
	isName := func(cell string) bool {
		h := heading.Parse(cell)
		// People write short examples with letters for the users.
		return hasDigitOrAt(cell) || h.HasGivenName() || h.IsLetter() && t.dataRows <= enoughRows
	}
	return t.dataRows > 1 && !isName(one) && !isName(other)
}
