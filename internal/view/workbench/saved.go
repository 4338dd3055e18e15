package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
)

// ErrFilterExists is returned by [SavedFilters.Save] for a name that is taken.
var ErrFilterExists = errors.New("a filter of that name is saved already")

// SavedFilters is the work that was saved from the Bits screen. Each method opens
// the user's database, if it is not open yet, and only [SavedFilters.Save] creates it.
type SavedFilters struct{ Session *session.Session }

// A SavedFilter is what is known of saved work without reading it.
type SavedFilter struct {
	Name   string `json:"-"`
	Config bloom.Config
	Keys   int
}

// List returns the saved filters in order of name.
func (s SavedFilters) List(context.Context) (saved []SavedFilter, err error) {
	db, err := s.Session.Home(false)
	if errors.Is(err, session.ErrNoDatabase) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	headers, err := db.Store.FilterHeaders()
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		filter := SavedFilter{Name: name}
		// One that cannot be read is listed all the same, so that it can be deleted. Opening it says what is wrong.
		_ = json.Unmarshal(headers[name], &filter)
		saved = append(saved, filter)
	}
	return saved, err
}

// Save keeps work under a name. Unless told to replace, it refuses a name that is taken.
func (s SavedFilters) Save(ctx context.Context, name model.Name, work Work, replace bool) error {
	db, err := s.Session.Home(true)
	if err != nil {
		return err
	}
	headers, err := db.Store.FilterHeaders()
	if err != nil {
		return err
	}
	if _, taken := headers[string(name)]; taken && !replace {
		return ErrFilterExists
	}
	header, err := json.Marshal(SavedFilter{Config: work.Setup.Config, Keys: work.Setup.Keys()})
	if err != nil {
		return err
	}
	size := 0
	if work.Setup.HasUnknownKeys() {
		size = work.Setup.Bytes()
	}
	return db.Store.SaveFilter(ctx, string(name), header, int64(size), work.Write)
}

// Open returns the work that was saved under a name.
func (s SavedFilters) Open(name model.Name) (work Work, err error) {
	db, err := s.Session.Home(false)
	if err != nil {
		return work, err
	}
	found, err := db.Store.ReadFilter(string(name), func(body io.Reader) (err error) {
		work, err = ReadWork(body)
		return err
	})
	work.Setup.Name = string(name)
	return work, savedFilterError("open", name, found, err)
}

// Delete forgets the work that was saved under a name.
func (s SavedFilters) Delete(name model.Name) error {
	db, err := s.Session.Home(false)
	if err != nil {
		return err
	}
	found, err := db.Store.DropFilter(string(name))
	return savedFilterError("delete", name, found, err)
}

func savedFilterError(verb string, name model.Name, found bool, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("cannot %s the filter %q: %w", verb, name, err)
	case !found:
		return fmt.Errorf("no filter is saved as %q", name)
	}
	return nil
}
