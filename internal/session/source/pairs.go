package source

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/twocolumn"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// Pairs says where the pairs of a relation are, and how to read them.
type Pairs struct {
	// Name is the path of a file, else the campaign fixture's name, or "-" for standard input.
	Name string
	// Files is as in [Network].
	Files   caller.Files
	Reading netfile.Options
	// Indexes, if set, gets the members of a file that lists their indexes. There are then no pairs.
	Indexes *[]model.Name
}

// Read reads all the pairs and stores nothing. It may call progress from any goroutine.
func (s Pairs) Read(ctx context.Context, progress model.ProgressFunc) (pairs *model.Pairs, report model.ReadReport, err error) {
	s.Files = orDisk(s.Files)
	info, err := s.Files.Stat(s.Name)
	switch builtIn := s.Name == fixtures.CampaignName && (err != nil || info.Mode.IsDir()); {
	case builtIn && !reflect.ValueOf(s.Reading).IsZero():
		return nil, report, fmt.Errorf("%s is built in, so the options for reading a file do not apply", s.Name)
	case builtIn:
		return fixtures.Campaign(), model.ReadReport{Format: "built-in relation"}, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, report, fmt.Errorf("%q is neither a file nor the built-in relation, %s", s.Name, fixtures.CampaignName)
	}
	err = readFile(ctx, s.Files, s.Name, progress, func(r io.Reader) (err error) {
		buffered := bufio.NewReader(r)
		switch {
		case !reflect.ValueOf(s.Reading).IsZero() || !twocolumn.HasIndexes(ctx, buffered):
			pairs, report, err = netfile.ReadPairs(ctx, buffered, s.Reading)
		case s.Indexes == nil:
			err = errors.New("it lists members' indexes, and no pairs; 'bloomvine relation load' takes it")
		default:
			*s.Indexes, err = twocolumn.ReadIndexes(ctx, buffered)
		}
		return err
	})
	return pairs, report, err
}
