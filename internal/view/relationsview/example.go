package relationsview

import (
	"strings"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// exampleName is that of the relation which the screen opens on if none is stored.
const exampleName = "club-example"

// exampleMatrix is small enough that every member's checkbox fits a narrow window.
func exampleMatrix() (*Matrix, error) {
	var b model.PairsBuilder
	for _, row := range []string{
		"concert Ann Bob Cy Dee", "film Bob Dee Eve", "hike Ann Cy Flo Gus", "picnic Ann Bob Cy Eve Flo Gus", "quiz Dee Gus",
	} {
		event, members, _ := strings.Cut(row, " ")
		for member := range strings.FieldsSeq(members) {
			if err := b.Add(event, member); err != nil {
				return nil, err
			}
		}
	}
	return NewMatrix(exampleName, b.Pairs())
}

// exampleBits are few enough to see them all, and for names to collide.
const exampleBits = 8

// Open is [State.Show] for a matrix that the user asked for. The small example starts on the indexed
// form, whose bits are its checkboxes, and with few bits. The usual settings come back when another matrix is opened.
func (s *State) Open(m *Matrix) {
	isExample := func(m *Matrix) bool { return m != nil && m.Name == exampleName && !m.Saved() }
	if isExample(m) {
		s.Form, s.Settings.Bits = relation.Indexed, exampleBits
	} else if isExample(s.Matrix) {
		s.Form, s.Settings.Bits = relation.Hashed, relation.DefaultSettings().Bits
	}
	if s.Show(m); m.Name == fixtures.CampaignName {
		s.SelectEvent(fixtures.CampaignStart)
	}
}
