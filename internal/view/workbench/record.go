package workbench

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
)

// Work is what is saved of a workbench.
type Work struct {
	Setup  Setup
	Target float64
	Key    string

	lines int // that the setup's feed had brought
}

// TargetAssumed reports whether the target is still the guess for a file that records none.
func (w Work) TargetAssumed() bool {
	return w.Setup.HasUnknownKeys() && w.Setup.Config.Target == 0 && w.Target == w.Setup.ownTarget()
}

// Work returns the present state, to be saved.
func (w *Workbench) Work() Work {
	work := Work{Setup: w.setup, Target: w.Target, Key: w.Key}
	if feed := w.setup.Feed(); feed != nil {
		work.lines = feed.totals.Load().Lines
	}
	return work
}

// Open replaces the work. Undo goes back to the setup before.
func (w *Workbench) Open(work Work) error {
	if err := w.replace(work.Setup); err != nil {
		return err
	}
	w.Key, w.Streaming, w.kept = work.Key, false, work.Setup.edits
	if work.Target > 0 {
		w.Target = work.Target
	} else if work.Setup.HasUnknownKeys() {
		w.Target = work.Setup.ownTarget()
	}
	return nil
}

// Saved notes that some work has been stored under a name. Unless other work has been opened since, the setup takes that name.
func (w *Workbench) Saved(work Work, name string) {
	if feed := work.Setup.Feed(); feed != nil {
		feed.saved.Store(int64(work.lines))
	}
	if w.setup.Origin == work.Setup.Origin && w.setup.Name == work.Setup.Name {
		w.setup.Name, w.kept = name, work.Setup.edits
	}
}

// Unsaved reports whether keys were fed, or added or removed by name, since the work was opened or saved.
func (w *Workbench) Unsaved() bool {
	if feed := w.setup.Feed(); feed != nil {
		return int64(feed.totals.Load().Lines) > feed.saved.Load()
	}
	return w.setup.edits != nil && w.setup.edits != w.kept
}

// recordVersion must rise if the record changes, or the keys that a shape generates.
const recordVersion = 2

// A record is work as one line of JSON. It holds the recipe and not the bits, so it does not
// grow with them. Only bits whose keys are unknown cannot be made again: they follow, as a filter file.
type record struct {
	Version   int
	Config    bloom.Config
	Shape     bloom.Shape
	Generated int
	Seed      uint64                 `json:",omitempty"`
	Edits     []edit                 `json:",omitempty"`
	Outsiders []string               `json:",omitempty"`
	Sealed    bool                   `json:",omitempty"` // a filter file follows
	KeyType   *parquetfilter.KeyType `json:",omitempty"`
	Target    float64
	Key       string `json:",omitempty"`
}

// Write writes the work, but for its name.
func (w Work) Write(to io.Writer) error {
	s := w.Setup
	r := record{
		Version: recordVersion, Config: s.Config, Shape: s.Shape, Generated: s.Generated, Seed: s.Seed,
		Edits: s.editList(), Sealed: s.HasUnknownKeys(), Target: w.Target, Key: w.Key,
	}
	if s.Origin != nil {
		r.Outsiders, r.KeyType = s.Origin.Outsiders, s.Origin.keyType
	}
	if err := json.NewEncoder(to).Encode(r); err != nil || !s.HasUnknownKeys() {
		return err
	}
	if feed := s.Feed(); feed != nil {
		defer s.lockFeed()()
		return feed.filter.Write(to, bloom.NativeFormat)
	}
	original, err := s.original(context.Background())
	if err != nil {
		return err
	}
	return original.Write(to, bloom.NativeFormat)
}

// ReadWork is the inverse of [Work.Write].
func ReadWork(from io.Reader) (Work, error) {
	buffered := bufio.NewReader(from)
	line, err := buffered.ReadBytes('\n')
	if err != nil {
		return Work{}, fmt.Errorf("its record is cut off: %w", err)
	}
	var r record
	if err = json.Unmarshal(line, &r); r.Version > recordVersion {
		return Work{}, errors.New("a newer version of bloomvine saved it")
	} else if err != nil {
		return Work{}, err
	}
	var s Setup
	if r.Sealed {
		filter, _, err := bloom.ReadWhole(buffered)
		if err != nil {
			return Work{}, err
		}
		s = FromFilter("", filter)
		s.Origin.keyType = r.KeyType
	} else if len(r.Outsiders) > 0 {
		s.Origin = &Origin{Outsiders: r.Outsiders}
	}
	s.Config, s.Shape, s.Generated, s.Seed = r.Config, r.Shape, r.Generated, r.Seed
	work := Work{Setup: s.withEdits(r.Edits), Target: r.Target, Key: r.Key}
	return work, work.validate()
}

func (w Work) validate() error {
	s, after := w.Setup, 0
	for _, e := range s.editList() {
		if e.After < after || e.After > s.Generated {
			return errors.New("its keys are out of order")
		}
		if e.NotHeld && !e.Removes || e.Removes && s.Config.Kind != bloom.Counting && (s.HasUnknownKeys() || s.Config.Kind == bloom.Scalable) {
			return fmt.Errorf("%q cannot have been removed from it", e.Key)
		}
		after = e.After
	}
	switch {
	case !(w.Target > 0 && w.Target < 1):
		return fmt.Errorf("its target is %v", w.Target)
	case s.HasUnknownKeys() && !sameLayout(s.Config, s.Origin.Filter.Config()):
		return errors.New("its bits are those of another filter")
	}
	return s.validate()
}
