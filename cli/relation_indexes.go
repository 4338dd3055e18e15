package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// indexRows ends with a row without a member if the last index is retired. Otherwise a load would give that index out again.
func indexRows(r *relation.Relation) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i, member := range r.Roster {
			if (member != "" || i == len(r.Roster)-1) && !yield(string(member), strconv.Itoa(i)) {
				return
			}
		}
	}
}

func (a *app) loadIndexes(ctx context.Context, typed string, roster relation.Roster, renumber bool) error {
	return a.withRelation(ctx, typed, func(catalog *relation.Catalog, name model.Name) error {
		summary, err := catalog.LoadIndexes(ctx, name, roster, renumber)
		if errors.Is(err, relation.ErrOtherIndexes) {
			return fmt.Errorf("%w.\n--renumber takes the file's, and keeps the pairs. Fields that were written from this relation would then be misread", err)
		} else if err != nil {
			return err
		}
		message := fmt.Sprintf("Loaded the indexes of %s into %s", format.Counted(roster.Members(), "member"), describeRelation(summary))
		return a.done(message, relationFigures(summary)...)
	})
}
