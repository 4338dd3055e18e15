package workbench

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
)

// A View is one way to look at the filter.
type View int

// The views, and how many there are.
const (
	GridView View = iota
	ChartView
	SpreadView
	CapacityView
	HashesView
	StepsView
	AvalancheView
	TrialsView
	Views
)

var viewNames = []string{"Grid", "Chart", "Spread", "Capacity", "Hashes", "Steps", "Avalanche", "Trials"}

func (v View) String() string { return viewNames[v] }

// A Workbench is one user's experiment. Only [Workbench.Observe] may be called from another goroutine.
type Workbench struct {
	// Key is the key that is being examined, if not empty.
	Key  string
	View View
	// Measure is the error that the chart shows.
	Measure Measure
	// Target is the false-positive rate that the filter is sized for.
	Target float64
	// Speed is how many keys a second are added while Streaming.
	Speed     int
	Streaming bool
	// Reading is the latest, or nil. It may be of an earlier request: see [Workbench.Current].
	Reading *Reading

	setup    Setup
	history  []Work
	kept     *[]edit // the edits as they were last opened or saved
	stepped  *stepped
	observer observer
}

// maxHistory bounds the memory that undo keeps alive, since a setup may hold a file's filter.
const maxHistory = 100

// New returns a workbench on a valid setup.
func New(setup Setup) *Workbench {
	return &Workbench{setup: setup, kept: setup.edits, Target: setup.ownTarget(), Speed: 5}
}

// Setup returns the filter and its keys as they are now set.
func (w *Workbench) Setup() Setup { return w.setup }

// Request returns what to observe, for a window of the bits.
func (w *Workbench) Request(window Window) Request {
	return Request{Setup: w.setup, Key: w.Key, Window: window, SmallSample: w.Streaming || w.Live()}
}

// Live reports whether keys are arriving from a feed.
func (w *Workbench) Live() bool {
	feed := w.setup.Feed()
	return feed != nil && !feed.Ended() && !feed.Paused()
}

// DropEmptyFeed lets a file's filter be changed as usual, if its feed has ended without a key.
func (w *Workbench) DropEmptyFeed() {
	if feed := w.setup.Feed(); feed != nil && *feed.totals.Load() == (Totals{Keys: feed.startKeys, Ended: true}) {
		origin := *w.setup.Origin
		origin.Feed = nil
		w.setup.Origin = &origin
	}
}

// Current returns the reading if it is of the present setup and key, with all keys added, and otherwise nil.
func (w *Workbench) Current() *Reading {
	if r := w.Reading; r != nil && r.Stage > Adding && r.Request.Setup == w.setup && r.Request.Key == w.Key {
		return r
	}
	return nil
}

// Verdict returns the verdict of the current reading, or NoKey while there is none.
func (w *Workbench) Verdict() Verdict {
	if r := w.Current(); r != nil {
		return r.Verdict
	}
	return NoKey
}

// Read waits for a current reading.
func (w *Workbench) Read(ctx context.Context) (*Reading, error) {
	return w.Observe(ctx, w.Request(Window{}), func(*Reading) {})
}

// ErrFed is returned for any change to a filter that a [Feed] fills.
var ErrFed = errors.New("only the piped keys can change this filter")

// Set replaces the setup, in a way that can be undone.
func (w *Workbench) Set(setup Setup) error {
	if w.setup.Feed() != nil {
		return ErrFed
	}
	return w.replace(setup)
}

func (w *Workbench) replace(setup Setup) error {
	if err := setup.validate(); err != nil || setup == w.setup {
		return err
	}
	w.remember()
	w.setup = setup
	return nil
}

func (w *Workbench) remember() {
	w.history = append(slices.Delete(w.history, 0, max(len(w.history)+1-maxHistory, 0)), w.Work())
}

// Undo goes back one change, and reports whether there was one.
func (w *Workbench) Undo() bool {
	last := len(w.history) - 1
	if last < 0 {
		return false
	}
	before := w.history[last]
	if before.Setup.Origin != w.setup.Origin {
		w.Target = before.Target // it came with the other filter
	}
	w.setup, w.Streaming = before.Setup, false
	w.history = slices.Delete(w.history, last, last+1)
	return true
}

// SetConfig puts the same keys in another filter. Keys that are
// unknown cannot be moved, so as many generated keys stand in for them.
func (w *Workbench) SetConfig(config bloom.Config) error {
	s := w.setup
	if config.Hash != s.Config.Hash {
		config.Seed = 0
	}
	asked := s.askedWith(config)
	if config.Kind != s.Config.Kind {
		config = asked
	}
	if config.Kind == bloom.Scalable && s.Config.Kind != bloom.Scalable {
		config.Hashes = bloom.ScalableHashes(w.Target)
	} else if config.Kind == bloom.Scalable && config.Hash != config.Fitted().Hash {
		return fmt.Errorf("a scalable filter could not keep its rate with the %s hash", config.Hash)
	}
	if config, s.asked = config.Fitted(), asked; config == asked {
		s.asked = bloom.Config{}
	}
	if s.HasUnknownKeys() && !sameLayout(config, s.Config) {
		s.Name, s.Generated, s.Origin, config.EncodingAssumed = "", s.Generated+s.Origin.Keys, nil, false
	}
	if next := (Setup{Config: config, Origin: s.Origin}); next.Encoder() != w.setup.Encoder() && s.edits != nil {
		return errors.New("the keys that were added by name would change their meaning")
	}
	if config.Kind != s.Config.Kind {
		s = s.withoutRemovals()
	}
	s.Config = config
	return w.Set(s)
}

// askedWith returns a changed configuration, but with whatever the present kind has overridden as it was chosen.
func (s Setup) askedWith(changed bloom.Config) bloom.Config {
	if s.asked == (bloom.Config{}) {
		return changed
	}
	if changed.Bits == s.Config.Bits {
		changed.Bits = s.asked.Bits
	}
	if changed.Hashes == s.Config.Hashes {
		changed.Hashes = s.asked.Hashes
	}
	if changed.Hash == s.Config.Hash {
		changed.Hash, changed.Seed = s.asked.Hash, s.asked.Seed
	}
	return changed
}

// Configure is [Workbench.SetConfig] for a change to the present one.
func (w *Workbench) Configure(change func(*bloom.Config)) error {
	config := w.setup.Config
	change(&config)
	return w.SetConfig(config)
}

// SetKeys generates as many keys as bring the filter to a total, or none if it holds more without them.
func (w *Workbench) SetKeys(total int) error {
	s := w.setup
	if total < s.Keys() {
		s = s.withoutRemovals()
	}
	if s.Generated = max(s.Generated+total-s.Keys(), 0); s.Generated < w.setup.Generated {
		s = s.withoutRemovals()
	}
	return w.Set(s)
}

// SetShape changes what the generated keys look like.
func (w *Workbench) SetShape(shape bloom.Shape) error {
	s := w.setup.withoutRemovals()
	s.Shape = shape
	return w.Set(s)
}

// SetSeed chooses other generated keys, and leaves the rest as it is.
func (w *Workbench) SetSeed(seed uint64) error {
	s := w.setup.withoutRemovals()
	s.Seed = seed
	return w.Set(s)
}

// Empty takes out every key, and forgets the origin.
func (w *Workbench) Empty() error {
	return w.Set(w.setup.emptied())
}

// Add adds a key, and examines it.
func (w *Workbench) Add(key string) error {
	if key == "" {
		return errors.New("type a key to add")
	}
	if _, err := w.setup.encode(key); err != nil {
		return err
	}
	if w.Key = key; w.HoldsKey() {
		return fmt.Errorf("%q has been added already", key)
	}
	return w.Set(w.setup.With(key))
}

// AddNext adds one more generated key, and examines it.
func (w *Workbench) AddNext() error {
	s := w.setup
	w.Key = s.GeneratedKey(s.Generated)
	s.Generated++
	return w.Set(s)
}

// HoldsKey reports whether the examined key is known to have been added.
func (w *Workbench) HoldsKey() bool {
	return w.setup.holdsNamed(w.Key) || w.Verdict() == Present || w.Verdict() == FalseNegative
}

// ToggleStream starts or stops the stream, or the feed if there is one. One undo takes back all that it added.
func (w *Workbench) ToggleStream() {
	if feed := w.setup.Feed(); feed != nil {
		feed.Pause(!feed.Paused())
	} else if w.Streaming = !w.Streaming; w.Streaming {
		w.remember()
	}
}

// StreamKeys adds generated keys for the stream, which ends once there is no bit left to set.
func (w *Workbench) StreamKeys(keys int) {
	if r := w.Current(); r != nil && r.Stats.Saturated || w.setup.Generated == MaxKeys || w.setup.Bytes() > MaxBytes/2 && w.setup.Config.Kind == bloom.Scalable {
		w.Streaming = false
		return
	}
	w.setup.Generated = min(w.setup.Generated+keys, MaxKeys)
}
