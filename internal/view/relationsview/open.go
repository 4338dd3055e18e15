package relationsview

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
)

// A MatrixSource is something that opens as a [Matrix].
type MatrixSource struct {
	// Label is the name of a relation or a fixture, or of a context after a "#".
	Label string
	Kind  string
	Open  func() (*Matrix, error)
}

// MatrixSources lists the relations of the session's open databases, the
// two examples, and then the contexts.
func MatrixSources(sess *session.Session) (sources []MatrixSource, err error) {
	for _, db := range sess.Databases() {
		relations, err := db.Relations.List()
		if err != nil {
			return nil, err
		}
		for _, r := range relations {
			open := func() (*Matrix, error) { return storedMatrix(db, r.Name) }
			sources = append(sources, MatrixSource{string(r.Name), "relation", open})
		}
	}
	campaign := func() (*Matrix, error) { return NewMatrix(fixtures.CampaignName, fixtures.Campaign()) }
	sources = append(sources, MatrixSource{exampleName, "a small example", exampleMatrix}, MatrixSource{fixtures.CampaignName, "a large example", campaign})
	for _, place := range sess.Places() {
		open := func() (*Matrix, error) { return ContextMatrix(place) }
		sources = append(sources, MatrixSource{"#" + string(place.Context), "computed maps", open})
	}
	return sources, nil
}

// OpenMatrix opens the first of [MatrixSources] with this label. It returns nil if there is none.
func OpenMatrix(sess *session.Session, label string) (*Matrix, error) {
	sources, err := MatrixSources(sess)
	if err != nil {
		return nil, err
	}
	for _, s := range sources {
		if s.Label == label {
			return s.Open()
		}
	}
	return nil, nil
}

// NameOfFile returns what a relation from a file is called: the file's name up to its first dot.
func NameOfFile(path string) model.Name {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	if name, err := model.ParseName(stem); err == nil {
		return name
	}
	return "relation"
}

// ReadMatrix reads a file of pairs, which is not saved. It also says how the file was read.
func ReadMatrix(ctx context.Context, from source.Pairs, progress model.ProgressFunc) (*Matrix, model.ReadReport, error) {
	pairs, report, err := from.Read(ctx, progress)
	if err != nil {
		return nil, report, err
	}
	m, err := NewMatrix(NameOfFile(from.Name), pairs)
	if err == nil {
		report.Skip(pairs.Len()-m.Relation.Summary().Pairs, "repeat", "of a pair")
	}
	return m, report, err
}
