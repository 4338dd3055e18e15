package relations

import (
	"math/bits"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A grid says where the members of the matrix fall on the screen.
type grid struct {
	nameWidth, countWidth int
	// width is what is left for cells.
	width int
	// zoom is the state's, or the closest that shows every member if that is closer.
	zoom int
	// A column is cellWidth wide, and stands for perCell members.
	cellWidth, perCell int
	// first is the leftmost column in view.
	first int
}

const (
	checkboxWidth = 8
	// Two columns to a member make single bits square, and easy to count.
	bitWidth = 2
	// sampledNames is how many events decide the width of their column.
	sampledNames = 200
)

func (g grid) columns() int { return max(g.width/g.cellWidth, 1) }

// members returns the indexes that a column in view stands for.
func (g grid) members(column int) (from, to int) {
	from = (g.first + column) * g.perCell
	return from, from + g.perCell
}

func (g grid) columnOf(member model.MemberIndex) int { return int(member)/g.perCell - g.first }

// widestZoom returns the closest zoom that shows so many members at once.
func (g grid) widestZoom(members int) int {
	switch {
	case members*checkboxWidth <= g.width:
		return relationsview.Checkboxes
	case members*bitWidth <= g.width:
		return 1
	}
	return max(2, (members+g.width-1)/g.width)
}

// fitGrid sizes the grid for the screen and the zoom, and scrolls it to the cursor.
func (s *Screen) fitGrid() {
	g, m := &s.grid, s.state.Matrix
	g.nameWidth = len("members")
	for _, name := range m.Events[:min(len(m.Events), sampledNames)] {
		g.nameWidth = max(g.nameWidth, canvas.Width(m.Names().Show(name)))
	}
	if len(s.state.Terms()) > 0 {
		g.nameWidth += len("not ")
	}
	g.nameWidth = min(g.nameWidth, s.size.W*3/10)
	g.countWidth = len(format.Count(len(m.Roster))) + 1
	g.width = max(s.size.W-2-widget.ListMargins-g.nameWidth-g.countWidth-1, 1)

	g.zoom = min(s.state.Zoom, g.widestZoom(len(m.Roster)))
	switch g.perCell = max(g.zoom, 1); g.zoom {
	case relationsview.Checkboxes:
		g.cellWidth = checkboxWidth
	case 1:
		g.cellWidth = bitWidth
	default:
		g.cellWidth = 1
	}
	cursor, total := int(s.state.Member)/g.perCell, (len(m.Roster)+g.perCell-1)/g.perCell
	g.first = max(min(g.first, cursor, total-g.columns()), cursor-g.columns()+1, 0)
}

// eventRows returns how many events are in view.
func (s *Screen) eventRows() int {
	return max(s.sizes[matrixPane].H-3-min(len(s.state.Terms()), 1), 0)
}

// zoom goes one power of two closer or further, and keeps the cursor in the middle.
func (s *Screen) zoom(closer int) {
	switch zoom := s.grid.zoom; {
	case closer < 0:
		s.setZoom(max(2*zoom, 1))
	case zoom <= 1:
		s.setZoom(relationsview.Checkboxes)
	default:
		s.setZoom(1 << (bits.Len(uint(zoom-1)) - 1))
	}
}

func (s *Screen) setZoom(zoom int) {
	s.state.Zoom = zoom
	s.fitGrid()
	s.grid.first = int(s.state.Member)/s.grid.perCell - s.grid.columns()/2
}

// moveMember moves the cursor by so many members, as far as there are any.
func (s *Screen) moveMember(by int) {
	s.state.Member = model.MemberIndex(max(min(int(s.state.Member)+by, len(s.state.Matrix.Roster)-1), 0))
}
